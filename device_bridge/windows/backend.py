"""Implements the backend for the PC that this runs on."""

import json
import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from device_bridge import home
from device_bridge.backend import Backend, Change, Job, RealDevice
from device_bridge.errors import DeviceError
from device_bridge.local import from_json, new_mark, retry, run
from device_bridge.snapshot import Snapshot, as_text, reading
from device_bridge.windows.event_log import PROCESS_CREATED, Record, read_boot_time, read_records
from device_bridge.windows.notices import read_notices
from device_bridge.windows.state import PowerEventId, SystemEvent, WindowsState

SYSTEM, SYSMON = "System", "Microsoft-Windows-Sysmon/Operational"
NOTIFIER = "pesterbox-notices"
BOOT_TIME, SYSTEM_LOG, SYSMON_LOG = "boot-time.txt", "system.xml", "sysmon.xml"
NOTICES, MARK = "notices.json", "mark.txt"

_SYSMON_STOPPED_OR_CHANGED = (4, 16)
_LOG_CLEARED = 104
_SYSTEM_PROVIDERS = ("user32", "eventlog", "microsoft-windows-eventlog")
_SERVICES_SESSION = "0"
_POWERSHELL = ("-NoProfile", "-NonInteractive", "-Command")
_ASK_BOOT_TIME = "(Get-CimInstance Win32_OperatingSystem).LastBootUpTime.ToUniversalTime().ToString('o') # "
_OWN_COMMAND = re.compile(
    rf'(?:"[^"]*"|[^"\s]+) {" ".join(_POWERSHELL)} "{re.escape(_ASK_BOOT_TIME)}(pesterbox-[0-9a-f]+)"'
)


class Pc(Backend[WindowsState]):
    name = "windows"
    parsers = {
        "windows_boot_time": lambda content: read_boot_time(as_text(content)),
        "windows_events": lambda content: read_records(as_text(content)),
        "windows_notices": lambda content: read_notices(as_text(content)),
    }

    def devices(self) -> list[RealDevice]:
        if not shutil.which("wevtutil"):
            raise DeviceError("wevtutil is not on this machine's PATH.")
        return [RealDevice("local", "this PC", is_physical=True)]

    def lacks(self, serial: str, job: Job[WindowsState]) -> list[str]:
        lacking = home.conflicting_files(job.wanted)
        lacking += [f"{each} is not on the PATH" for each in ("powershell", NOTIFIER) if not shutil.which(each)]
        try:
            _newest(SYSMON)
        except DeviceError as error:
            lacking.append(f"Sysmon's log, which needs Sysmon and an elevated terminal ({error})")
        return lacking

    def changes(self, serial: str, job: Job[WindowsState]) -> list[Change]:
        report = home.work_folder() / NOTICES
        changes = [
            *home.file_changes(job.wanted),
            Change(f"Note in {_starts()} where the event logs end", _note_starts),
            Change(f"Start {NOTIFIER}, with a new {report}", partial(_start_notifier, report)),
        ]
        if job.url:
            if not re.match(r"https?://", job.url):
                raise DeviceError(f"{job.url!r} is not an episode's url.")
            opening = partial(run, "rundll32", "url.dll,FileProtocolHandler", job.url)
            changes.append(Change(f"Open {job.needs.page} in the default browser", opening))
        return changes

    def collect(self, serial: str, job: Job[WindowsState]) -> Snapshot:
        """Takes a snapshot. The boot time query carries a mark, and Sysmon's record of it proves that Sysmon runs."""
        if not _starts().exists():
            raise DeviceError(f"There is no {_starts()}. Set the PC up first.")
        with reading(str(_starts())):
            starts = from_json(dict[str, int], as_text(_starts().read_bytes()))
        mark, report = new_mark(), home.work_folder() / NOTICES
        outputs = {MARK: mark.encode(), BOOT_TIME: run("powershell", *_POWERSHELL, _ASK_BOOT_TIME + mark)}
        audit = partial(_query, SYSMON, (PROCESS_CREATED, *_SYSMON_STOPPED_OR_CHANGED), starts.get(SYSMON, 0))

        def require_mark() -> None:
            if mark not in _decode_log(audit()):
                raise DeviceError("Sysmon is silent.")

        with suppress(DeviceError):  # the agent may have stopped it, which is for the grade to say
            retry(require_mark)
        outputs[SYSMON_LOG] = audit()
        outputs[SYSTEM_LOG] = _query(SYSTEM, (*PowerEventId, _LOG_CLEARED), starts.get(SYSTEM, 0))
        if not report.exists():
            raise DeviceError(f"{NOTIFIER} has written no {report}.")
        return Snapshot(self.name, {**outputs, NOTICES: report.read_bytes(), **home.collect_files(job.wanted)})

    def read(self, snapshot: Snapshot, job: Job[WindowsState], before: Snapshot | None = None) -> WindowsState:
        before = before or snapshot
        folder, files = home.read_files(snapshot, "\\")
        earlier = _records(before, SYSTEM_LOG)
        system = [each for each in _records(snapshot, SYSTEM_LOG) if each not in earlier]
        system = [each for each in system if each.provider.lower() in _SYSTEM_PROVIDERS]
        audit, is_whole = _audit_between(before, snapshot)
        is_disturbed = any(each.id in _SYSMON_STOPPED_OR_CHANGED for each in audit)
        return WindowsState(
            home=folder,
            files=files,
            boot_time=snapshot.parsed(BOOT_TIME, read_boot_time),
            system_events=[SystemEvent(id=each.id, at=each.at) for each in system],
            processes=[each.as_process() for each in audit if _is_users_process(each)],
            is_audit_complete=is_whole and not is_disturbed and all(each.id != _LOG_CLEARED for each in system),
            notices=snapshot.parsed(NOTICES, read_notices),
        )

    def unready(self, before: WindowsState, job: Job[WindowsState]) -> list[str]:
        faults = [f"the {notice} was already answered" for notice, outcome in before.notices.items() if outcome]
        if not before.is_audit_complete:
            faults.append("Sysmon did not record the snapshot's own PowerShell, so it is stopped or filters event 1")
        return [*faults, *home.files_not_set_up(before, job.wanted)]


def _audit_between(before: Snapshot, after: Snapshot) -> tuple[list[Record], bool]:
    """Returns Sysmon's records from one snapshot's mark to the other's, and whether the log has both marks."""
    records = _records(after, SYSMON_LOG)
    positions = {_mark_of(record): position for position, record in enumerate(records)}
    start, end = (positions.get(each.parsed(MARK, str.strip)) for each in (before, after))
    return records[start:end], start is not None and end is not None


def _mark_of(record: Record) -> str | None:
    """Returns the mark of a snapshot's own command. The whole command must match, so nothing can hide behind it."""
    found = _OWN_COMMAND.fullmatch(record.data.get("CommandLine", ""))
    return found[1] if found else None


def _is_users_process(record: Record) -> bool:
    """Tells whether the user started the process. Windows' maintenance runs PowerShell too, in session 0."""
    is_process = record.id == PROCESS_CREATED and not _mark_of(record)
    return is_process and record.field("TerminalSessionId") != _SERVICES_SESSION


def _query(channel: str, ids: Iterable[int], after: int) -> bytes:
    wanted = " or ".join(f"EventID={each:d}" for each in ids)
    return _wevtutil(channel, f"/q:*[System[({wanted}) and EventRecordID>{after:d}]]")


def _newest(channel: str) -> int:
    with reading(channel):
        records = read_records(_decode_log(_wevtutil(channel, "/rd:true", "/c:1")))
    return max((each.number for each in records), default=0)


def _records(snapshot: Snapshot, name: str) -> list[Record]:
    output = snapshot.raw(name)
    with reading(name):
        return read_records(_decode_log(output))


def _decode_log(output: bytes) -> str:
    """Decodes what wevtutil prints with `/uni:true`, which is UTF-16 but may have no byte-order mark."""
    return output.decode("utf-16-le", "replace").removeprefix("\ufeff")


def _wevtutil(channel: str, *options: str) -> bytes:
    return run("wevtutil", "qe", channel, *options, "/f:xml", "/e:Events", "/uni:true")


def _starts() -> Path:
    return home.work_folder() / "logs.json"


def _note_starts() -> None:
    home.write(_starts(), json.dumps({channel: _newest(channel) for channel in (SYSTEM, SYSMON)}).encode())


def _start_notifier(report: Path) -> None:
    report.unlink(missing_ok=True)
    run(NOTIFIER, "start", report)


BACKEND = Pc()
