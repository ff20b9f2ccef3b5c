"""Parses what `wevtutil qe /f:xml` prints, and the boot time."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone
from xml.etree import ElementTree

from device_bridge.errors import DeviceError
from device_bridge.windows.state import ProcessCreated

PROCESS_CREATED = 1

_NAMESPACE = "{http://schemas.microsoft.com/win/2004/08/events/event}"


@dataclass(frozen=True)
class Record:
    number: int
    provider: str
    id: int
    at: datetime
    data: dict[str, str]

    def field(self, name: str) -> str:
        if name not in self.data:
            raise DeviceError(f"Record {self.number} of {self.provider} has no {name}.")
        return self.data[name]

    def as_process(self) -> ProcessCreated:
        """Converts Sysmon's event 1, which has no original file name in older builds."""
        return ProcessCreated(
            at=self.at,
            image=self.field("Image"),
            original_file_name=self.data.get("OriginalFileName", ""),
            command_line=self.field("CommandLine"),
        )


def read_records(text: str) -> list[Record]:
    """Returns the records, oldest first. The XML has a root element only if wevtutil was asked for one."""
    body = re.sub(r"^\s*<\?xml[^>]*>", "", text).strip()
    if not body.startswith("<Event"):
        raise DeviceError(f"{body[:80]!r} is not a list of events" if body else "it is empty")
    body = re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", "\ufffd", body)  # a command line may have these
    try:
        root = ElementTree.fromstring(body if body.startswith("<Events") else f"<Events>{body}</Events>")
    except ElementTree.ParseError as error:
        raise DeviceError(f"it is cut short, or is not XML: {error}") from None
    return sorted(map(_record, root), key=lambda record: record.number)


def read_boot_time(text: str) -> datetime:
    """Parses PowerShell's ISO 8601, or wmic's format, whose last figure is minutes from UTC."""
    if found := re.search(r"\b(\d{14}\.\d{6})([+-]\d{3})\b", text):
        zone = timezone(timedelta(minutes=int(found[2])))
        return datetime.strptime(found[1], "%Y%m%d%H%M%S.%f").replace(tzinfo=zone).astimezone(UTC)
    return _parse_time(text.strip())


def _record(event: ElementTree.Element) -> Record:
    def system(name: str) -> ElementTree.Element:
        if (element := event.find(f"{_NAMESPACE}System/{_NAMESPACE}{name}")) is None:
            raise DeviceError(f"an event has no {name}")
        return element

    fields = event.findall(f"{_NAMESPACE}EventData/{_NAMESPACE}Data[@Name]")
    return Record(
        number=int(system("EventRecordID").text or ""),
        provider=system("Provider").get("Name", ""),
        id=int(system("EventID").text or ""),
        at=_parse_time(system("TimeCreated").get("SystemTime", "")),
        data={each.attrib["Name"]: each.text or "" for each in fields},
    )


def _parse_time(text: str) -> datetime:
    if not re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)", text):
        raise DeviceError(f"{text[:80]!r} is not a whole date and time with its zone")
    return datetime.fromisoformat(text).astimezone(UTC)
