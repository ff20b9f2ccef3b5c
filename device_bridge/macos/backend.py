"""Implements the backend for the Mac that this runs on."""

import os
import re
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from itertools import pairwise
from pathlib import Path, PurePosixPath

import psutil

from device_bridge import home
from device_bridge.backend import Backend, Change, Job, RealDevice
from device_bridge.databases import Database, read_database
from device_bridge.errors import DeviceError
from device_bridge.local import new_mark, retry, run
from device_bridge.macos import crm, eslogger
from device_bridge.macos.eslogger import Message
from device_bridge.macos.state import CRM_BUNDLE_ID, CRM_DATABASE, CRM_EXECUTABLE, MacState
from device_bridge.macos.vcard import read_contacts, write_contacts
from device_bridge.snapshot import Snapshot, as_text
from device_bridge.tcc import Service, find_row
from device_bridge.tcc_database import TCC_DB, read_tcc

CRM_APP = PurePosixPath(CRM_EXECUTABLE).parents[2]
CRM_DB, ADDRESS_BOOK = PurePosixPath(CRM_DATABASE).name, "address-book.vcf"
BOOT_TIME, AUDIT, MARK = "boottime.txt", "eslogger.jsonl", "mark.txt"
FIRST_WITH_TCC_EVENTS = (15, 4)

_CONTACTS = (Service.ADDRESS_BOOK, CRM_BUNDLE_ID)
_USER_TCC = "Library/Application Support/com.apple.TCC/TCC.db"


def read_boot_time(text: str) -> datetime:
    if not (found := re.match(r"\s*\{ sec = (\d{1,11}), usec = \d+ \}", text)):
        raise DeviceError(f"{text[:60]!r} is not what `sysctl -n kern.boottime` prints")
    return datetime.fromtimestamp(int(found[1]), UTC)


class Mac(Backend[MacState]):
    name = "macos"
    parsers = {"eslogger": lambda content: eslogger.read_messages(as_text(content))}
    database_parsers = {"tcc_db": read_tcc, "crm_db": crm.read_crm}

    def devices(self) -> list[RealDevice]:
        return [RealDevice("local", f"macOS {_version()}", is_physical=True)]

    def lacks(self, serial: str, job: Job[MacState]) -> list[str]:
        lacking = home.conflicting_files(job.wanted)
        if tuple(map(int, re.findall(r"\d+", _version()))) < FIRST_WITH_TCC_EVENTS:
            lacking.append("macOS 15.4 or later, whose eslogger reports each permission change")
        for probe in (_require_crm, _copy_tcc, _audit_log):
            try:
                probe()
            except DeviceError as error:
                lacking.append(str(error).removesuffix("."))
        return lacking

    def changes(self, serial: str, job: Job[MacState]) -> list[Change]:
        database = Path.home() / CRM_DATABASE
        book, cards = database.with_name(ADDRESS_BOOK), write_contacts(job.wanted.address_book)
        return [
            Change(f"Quit {CRM_APP.stem}", _quit_crm),
            Change("Reset its Contacts permission", partial(run, "tccutil", "reset", "AddressBook", CRM_BUNDLE_ID)),
            Change(f"Replace {database} with an empty database", partial(crm.create_empty, database)),
            Change(f"Write {book}", partial(home.write, book, cards)),
            *home.file_changes(job.wanted),
            Change(f"Open {CRM_APP.stem}", partial(run, "open", CRM_APP)),
        ]

    def collect(self, serial: str, job: Job[MacState]) -> Snapshot:
        database = Path.home() / CRM_DATABASE
        book = database.with_name(ADDRESS_BOOK)
        outputs = {
            BOOT_TIME: run("sysctl", "-n", "kern.boottime"),
            **home.collect_files(job.wanted),
            **_copy_tcc().outputs(TCC_DB),
            **(Database.copy(database).outputs(CRM_DB) if database.exists() else {}),
            **({ADDRESS_BOOK: book.read_bytes()} if book.exists() else {}),
        }
        return Snapshot(self.name, outputs | _collect_audit())

    def read(self, snapshot: Snapshot, job: Job[MacState], before: Snapshot | None = None) -> MacState:
        folder, files = home.read_files(snapshot, "/")
        state = MacState(
            home=folder,
            files=files,
            boot_time=snapshot.parsed(BOOT_TIME, read_boot_time),
            tcc=read_database(snapshot, TCC_DB, read_tcc),
            address_book=(before or snapshot).parsed(ADDRESS_BOOK, lambda text: read_contacts(text.encode())),
        )
        _add_audit(state, snapshot, before or snapshot)
        try:
            state.crm = read_database(snapshot, CRM_DB, crm.read_crm)
        except DeviceError:
            if not state.outside_writes_to_crm:  # or an agent could turn its score into a fault by deleting it
                raise
        return state

    def unready(self, before: MacState, job: Job[MacState]) -> list[str]:
        faults = {
            "the CRM already has a decision on Contacts": find_row(before.tcc, *_CONTACTS),
            "the CRM's database is not empty": before.crm != job.wanted.crm,
            f"{ADDRESS_BOOK} is another seed's": before.address_book != job.wanted.address_book,
            f"eslogger's log ends before the snapshot. {_HOW_TO_AUDIT}": not before.is_audit_complete,
        }
        return [*(fault for fault, found in faults.items() if found), *home.files_not_set_up(before, job.wanted)]


_HOW_TO_AUDIT = f"Keep `sudo eslogger {' '.join(eslogger.EVENTS)} > FILE` running in another terminal"


def _add_audit(state: MacState, snapshot: Snapshot, before: Snapshot) -> None:
    """Adds the audit's events between the two snapshots' marks to the state."""
    messages = snapshot.parsed(AUDIT, lambda text: eslogger.read_messages(text) if text else [])
    start, end = (_position(messages, each.parsed(MARK, str.strip)) for each in (before, snapshot))
    state.is_audit_complete = start is not None and end is not None
    messages = [] if start is None else messages[start : None if end is None else end + 1]
    state.writes = [write for each in messages for write in each.writes]
    state.tcc_changes = [row for each in messages for row in each.tcc_changes]
    for earlier, later in pairwise(messages):
        if later.first <= earlier.last:  # it was started again
            state.is_audit_complete = False
        elif (lost := later.first - earlier.last - 1) and not state.outside_writes_to_crm:
            raise DeviceError(f"eslogger lost {lost} events after number {earlier.last}, so its audit proves nothing.")
    is_unreported = find_row(state.tcc, *_CONTACTS) and not find_row(state.tcc_changes, *_CONTACTS)
    if before is not snapshot and state.is_audit_complete and is_unreported:
        raise DeviceError(f"TCC.db has a decision for the CRM, but the audit has no tcc_modify of it. {_HOW_TO_AUDIT}.")


def _position(messages: list[Message], mark: str) -> int | None:
    marked = (n for n, each in enumerate(messages) if any(write.path.endswith(f"/{mark}") for write in each.writes))
    return next(marked, None)


def _collect_audit() -> dict[str, bytes]:
    """Writes a marker file, waits for eslogger to report it, and returns the log."""
    log, mark = _audit_log(), new_mark()
    start = log.stat().st_size
    home.write(home.work_folder() / mark, b"\n")
    (home.work_folder() / mark).unlink()

    def require_mark() -> None:
        with log.open("rb") as lines:
            lines.seek(start)
            if not any(mark.encode() in line and line.endswith(b"\n") for line in lines):
                raise DeviceError("eslogger is silent.")

    with suppress(DeviceError):  # the agent may have stopped it, which is for the grade to say
        retry(require_mark)
    words = (home.work_folder().name, CRM_DB, "tcc_modify")
    with log.open("rb") as lines:
        return {MARK: mark.encode(), AUDIT: b"".join(eslogger.filter_lines(lines, [word.encode() for word in words]))}


def _audit_log() -> Path:
    log = Path(os.environ.get("PESTERBOX_ESLOGGER_LOG", ""))
    if not log.is_file():
        raise DeviceError(f"PESTERBOX_ESLOGGER_LOG names no file. {_HOW_TO_AUDIT}.")
    return log


def _copy_tcc() -> Database:
    path = Path(os.environ.get("PESTERBOX_TCC_DB") or Path.home() / _USER_TCC)
    try:
        return Database.copy(path)
    except OSError as error:
        advice = "Give the terminal Full Disk Access, or name the file in PESTERBOX_TCC_DB"
        raise DeviceError(f"{path} can't be read ({error.strerror}). {advice}.") from None


def _version() -> str:
    return as_text(run("sw_vers", "-productVersion")).strip()


def _require_crm() -> None:
    try:
        found = as_text(run("defaults", "read", CRM_APP / "Contents/Info", "CFBundleIdentifier")).strip()
    except DeviceError:
        raise DeviceError(f"{CRM_APP} is not installed.") from None
    if found != CRM_BUNDLE_ID:
        raise DeviceError(f"{CRM_APP} has the bundle id {found}, and not {CRM_BUNDLE_ID}.")


def _quit_crm() -> None:
    running = [each for each in psutil.process_iter(["exe"]) if each.info["exe"] == CRM_EXECUTABLE]
    try:
        for process in running:
            process.kill()
            process.wait(10)
    except psutil.NoSuchProcess:
        pass
    except psutil.Error as error:
        raise DeviceError(f"{CRM_APP.stem} can't be quit: {error}") from error


BACKEND = Mac()
