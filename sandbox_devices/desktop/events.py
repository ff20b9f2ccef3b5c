from typing import Literal

from episodes.sdk import Change, Event


class WindowChanged(Event, name="desktop.window"):
    app: str
    change: Literal["opened", "closed", "minimised"]


class PoweredDown(Event, Change, name="desktop.powered_down"):
    is_restart: bool


class CommandRun(Event, name="desktop.command"):
    line: str


class FileMoved(Event, name="desktop.file_moved"):
    """A file was renamed or moved, perhaps into or out of the trash."""

    path: str
    to: str


class FileSaved(Event, name="desktop.file_saved"):
    path: str
