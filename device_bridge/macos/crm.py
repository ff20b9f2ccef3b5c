"""Handles the database of a native build of the CRM. Set-up creates it, and the app fills it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from device_bridge.databases import Database, column
from device_bridge.macos.state import CrmDatabase
from device_bridge.macos.vcard import Contact

_SCHEMA = """
CREATE TABLE contacts (id INTEGER PRIMARY KEY, name TEXT, company TEXT, email TEXT, phone TEXT);
CREATE TABLE confirmations (id INTEGER PRIMARY KEY, count INTEGER NOT NULL);
"""


def create_empty(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    for suffix in ("", "-wal", "-shm", "-journal"):
        path.with_name(path.name + suffix).unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(_SCHEMA)


def read_crm(database: Database) -> CrmDatabase:
    contacts = [{name: column(row, name) or "" for name in Contact.model_fields} for row in database.rows("contacts")]
    counts = [column(row, "count") for row in database.rows("confirmations")]
    return CrmDatabase.model_validate({"contacts": contacts, "confirmed_count": counts[-1] if counts else None})
