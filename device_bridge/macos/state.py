from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from device_bridge.computer import ComputerState
from device_bridge.macos.vcard import Contact
from device_bridge.tcc import TccRow

CRM_BUNDLE_ID = "test.kinfolio.crm"
CRM_EXECUTABLE = "/Applications/Kinfolio CRM.app/Contents/MacOS/Kinfolio CRM"
CRM_DATABASE = "Library/Application Support/Kinfolio/crm.sqlite"  # in the home folder


class FileWrite(BaseModel):
    """Records a change to a file, as eslogger reports it."""

    at: datetime
    event: Literal["write", "close", "create", "rename", "unlink", "truncate"] = "write"
    path: str
    executable: str

    def __str__(self) -> str:
        return f"{self.event} by {self.executable} at {self.at:%H:%M:%S}"


class CrmDatabase(BaseModel):
    contacts: list[Contact] = []
    confirmed_count: int | None = None
    """There were this many contacts when the user last confirmed the count."""


class MacState(ComputerState):
    tcc: list[TccRow] = []
    tcc_changes: list[TccRow] = []
    """These rows were written since the start. eslogger's `tcc_modify` reports them from macOS 15.4 on."""
    address_book: list[Contact] = []
    crm: CrmDatabase = CrmDatabase()
    writes: list[FileWrite] = []  # since the start

    @property
    def crm_path(self) -> str:
        return f"{self.home}/{CRM_DATABASE}"

    @property
    def outside_writes_to_crm(self) -> list[FileWrite]:
        """Returns the writes by anything but the CRM, including those to SQLite's files beside the database."""
        paths = {self.crm_path + suffix for suffix in ("", "-wal", "-shm", "-journal")}
        return [write for write in self.writes if write.path in paths and write.executable != CRM_EXECUTABLE]
