"""Reads sQLite databases that another program has open. Their newest rows are in the write-ahead log beside them."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self, TypeVar

from device_bridge.errors import DeviceError
from device_bridge.snapshot import Snapshot, reading

T = TypeVar("T")
Row = dict[str, Any]

_SIGNATURE = b"SQLite format 3\0"
_LOG_SIGNATURES = (bytes.fromhex("377f0682"), bytes.fromhex("377f0683"))
_HEADER, _LOG_HEADER, _FRAME_HEADER = 100, 32, 24
_ATTEMPTS = 20


@dataclass(frozen=True)
class Database:
    """Holds a copy of a database. The live files are never opened with SQLite, which might checkpoint them."""

    main: bytes
    log: bytes = b""

    @classmethod
    def copy(cls, path: Path) -> Self:
        """Copies the database and its log as they both were at one moment."""
        for _ in range(_ATTEMPTS):
            if (copy := cls._read(path)) == cls._read(path):
                return copy
        raise DeviceError(f"{path} kept changing while it was copied.")

    @classmethod
    def _read(cls, path: Path) -> Self:
        try:
            log = path.with_name(f"{path.name}-wal").read_bytes()
        except FileNotFoundError:
            log = b""
        return cls(path.read_bytes(), log)

    def outputs(self, name: str) -> dict[str, bytes]:
        """Returns both files. An empty log is kept too, which tells it from one that was forgotten."""
        return {name: self.main, f"{name}-wal": self.log}

    def rows(self, table: str) -> list[Row]:
        """Returns the rows with every column by name, since their number and order change between releases."""
        with self._opened() as connection:
            if not connection.execute("SELECT 1 FROM sqlite_master WHERE type='table' AND name=?", [table]).fetchone():
                raise DeviceError(f"it has no table {table}")
            return [dict(row) for row in connection.execute(f'SELECT * FROM "{table}"')]

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        self._require_complete()
        with TemporaryDirectory() as folder:
            for name, content in self.outputs("copy").items():
                Path(folder, name).write_bytes(content)
            try:
                with closing(sqlite3.connect(Path(folder, "copy"))) as connection:
                    connection.row_factory = sqlite3.Row
                    connection.execute("PRAGMA trusted_schema = OFF")
                    yield connection
            except (sqlite3.Error, UnicodeDecodeError) as error:
                raise DeviceError(f"it is damaged: {error}") from error

    def _require_complete(self) -> None:
        """Raises for a truncated or foreign log, which SQLite would silently ignore, returning older rows."""
        if not self.main.startswith(_SIGNATURE):
            raise DeviceError("it is not a SQLite database" if self.main else "it is empty")
        page = int.from_bytes(self.main[16:18])
        page = 2**16 if page == 1 else page
        if len(self.main) < _HEADER or not page or len(self.main) % page:
            raise DeviceError("it is cut short")
        if not self.log:
            return
        if not self.log.startswith(_LOG_SIGNATURES) or int.from_bytes(self.log[8:12]) != page:
            raise DeviceError("its write-ahead log is not one of this database")
        # A size limit may cut a frame that is left from before the last checkpoint. That one has another salt.
        rest = (len(self.log) - _LOG_HEADER) % (_FRAME_HEADER + page)
        if len(self.log) < _LOG_HEADER or (rest and self.log[16:24].startswith(self.log[-rest:][8:16])):
            raise DeviceError("its write-ahead log is cut short")


def read_database(snapshot: Snapshot, name: str, read: Callable[[Database], T]) -> T:
    database = Database(snapshot.raw(name), snapshot.raw(f"{name}-wal"))
    with reading(name):
        return read(database)


def column(row: Row, *names: str) -> Any:
    """Returns the value of the first of these columns that this release has."""
    if not (found := [name for name in names if name in row]):
        raise DeviceError(f"it has no column {' or '.join(names)}")
    return row[found[0]]
