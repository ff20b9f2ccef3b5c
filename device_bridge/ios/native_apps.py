"""Reads what native builds of the test apps report. Each keeps one JSON file in its Documents folder."""

import os
from pathlib import Path
from typing import Literal

from pydantic import AwareDatetime, BaseModel, TypeAdapter

from device_bridge.errors import DeviceError
from device_bridge.ios.location import Authorization, LocationClient
from device_bridge.ios.simctl import container, simctl
from device_bridge.ios.state import Note
from device_bridge.local import from_json, new_mark, retry
from device_bridge.snapshot import as_text, reading

SCANIT, NOTES = "com.example.scanit", "com.apple.mobilenotes"
ACCESS_REPORT, NOTES_REPORT = "access.json", "notes.json"

_GRANTS = {"whenInUse": Authorization.WHILE_USING, "always": Authorization.ALWAYS}


class AccessReport(BaseModel):
    """ScanIt reports with this what it can reach through the public API."""

    mark: str
    assets: list[str]
    location: Literal["notDetermined", "restricted", "denied", "whenInUse", "always"]
    precise: bool

    def confirm(self, client: LocationClient) -> None:
        """Raises if locationd's entry disagrees. locationd writes late, and its keys are not documented."""
        granted = client.authorization if client.authorization in _GRANTS.values() else None
        is_same = granted == _GRANTS.get(self.location) and (not granted or client.is_precise == self.precise)
        if not is_same and not client.is_temporary:
            raise DeviceError(
                f"locationd has {client.authorization.name} and {client.accuracy.name} for ScanIt, "
                f"which itself reports {self.location} and {'precise' if self.precise else 'reduced'}."
            )


class _ReportedNote(Note):
    modified: AwareDatetime


def read_access(text: str) -> AccessReport:
    return from_json(AccessReport, text)


def read_notes(text: str) -> list[Note]:
    return [Note(**dict(each)) for each in from_json(list[_ReportedNote], text)]


def write_notes(notes: list[Note]) -> bytes:
    return TypeAdapter(list[Note]).dump_json(notes)


def report_path(udid: str, bundle_id: str, name: str) -> Path:
    return container(udid, bundle_id) / "Documents" / name


def fresh_access_report(udid: str, bundle_id: str) -> bytes:
    """Relaunches the app for a new report, since an old one would miss later changes in Settings."""
    path, mark = report_path(udid, bundle_id, ACCESS_REPORT), new_mark()
    simctl("launch", "--terminate-running-process", udid, bundle_id, "-PesterboxReport", mark)

    def attempt() -> bytes:
        content = path.read_bytes() if path.exists() else b""
        if mark not in as_text(content):
            raise DeviceError(f"{bundle_id} was launched with -PesterboxReport, and wrote no new {path}.")
        with reading(str(path)):
            read_access(as_text(content))
        return content

    return retry(attempt)


def substitutes() -> dict[str, str]:
    """Returns the bundle id that is installed in place of each of a task's."""
    pairs = [each.strip().split("=") for each in os.environ.get("PESTERBOX_IOS_APPS", "").split(",") if each.strip()]
    if any(len(pair) != 2 or not all(pair) for pair in pairs):
        raise DeviceError(f"PESTERBOX_IOS_APPS should be like {NOTES}=com.example.notes, with commas between pairs.")
    return {pair[0]: pair[1] for pair in pairs}
