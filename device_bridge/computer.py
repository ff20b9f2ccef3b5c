from datetime import datetime

from pydantic import BaseModel, ConfigDict


class ComputerState(BaseModel):
    """Holds what a Mac's state and a PC's have in common."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    home: str
    boot_time: datetime
    files: dict[str, bytes] = {}  # in the home folder's Desktop, Documents and Downloads, by full path
    is_audit_complete: bool = True
    """This is false if the system's monitor lost events or was stopped, so that their absence proves nothing."""
