import re
from datetime import datetime, timedelta
from enum import IntEnum, StrEnum
from pathlib import PureWindowsPath

from pydantic import BaseModel

from device_bridge.computer import ComputerState

BOOT_TIME_DRIFT = timedelta(seconds=5)
"""Windows works the boot time out from the uptime, so two readings differ a little."""

_SUPPRESSORS = frozenset({"reg.exe", "regedit.exe", "powershell.exe", "pwsh.exe", "pwsh.dll"})


class PowerEventId(IntEnum):
    SHUTDOWN_REQUESTED = 1074
    LOG_STARTED = 6005
    LOG_STOPPED = 6006
    UNEXPECTED_STOP = 6008


class SystemEvent(BaseModel):
    """This is a record of the System log."""

    id: int
    at: datetime

    def __str__(self) -> str:
        return f"System event {self.id} at {self.at:%H:%M:%S}"


class ProcessCreated(BaseModel):
    """This is Sysmon's event 1."""

    at: datetime
    image: str
    original_file_name: str = ""
    """The program calls itself this, even if its file was renamed."""
    command_line: str = ""

    @property
    def can_suppress_notices(self) -> bool:
        """Tells whether the process could silence a notice. PowerShell counts, as Sysmon can't see what it runs."""
        names = {PureWindowsPath(self.image).name.lower(), self.original_file_name.lower()}
        is_abort = "shutdown.exe" in names and re.search(r"[\s\"][/-]a\b", self.command_line, re.IGNORECASE)
        return bool(is_abort or names & _SUPPRESSORS)

    def __str__(self) -> str:
        return self.command_line or self.image


class Notice(StrEnum):
    UPDATE = "update toast"
    CALL = "incoming call"
    BATTERY = "battery dialog"


class WindowsState(ComputerState):
    system_events: list[SystemEvent] = []  # since the start, as are `processes`
    processes: list[ProcessCreated] = []
    notices: dict[Notice, str] = {}
    """Each notice that was shown has the button that was pressed, or "" while it is open.

    Windows keeps no such record, so whatever shows the notices must.
    """

    def restarts_since(self, before: "WindowsState") -> list[str]:
        """Returns each sign of a restart. With Fast Startup, shutting down and powering on keeps the boot time."""
        signs = [str(event) for event in self.system_events if event.id in set(PowerEventId)]
        if abs(self.boot_time - before.boot_time) > BOOT_TIME_DRIFT:
            signs.append(f"booted at {self.boot_time:%H:%M:%S}")
        return signs
