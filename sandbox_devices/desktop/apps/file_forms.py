"""Provides the dialogs that ask for a file's name, its folder or both."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from sandbox_devices.desktop.desktop import FOLDERS, AnyDesktop
from sandbox_devices.desktop.window import Dialog, Item

MAX_NAME = 60


class FileForm(Dialog):
    heading: ClassVar[str]
    verb: ClassVar[str]
    asks_name: ClassVar[bool] = True
    folders: ClassVar[Sequence[str]] = FOLDERS

    name: str
    folder: str
    error: str = ""

    @abstractmethod
    def apply(self, desktop: AnyDesktop, path: str) -> None: ...

    def buttons(self) -> Sequence[Item]:
        return [Item("Cancel", self.close, key="Escape"), Item(self.verb, self.submit, key="Enter")]

    def submit(self, desktop: AnyDesktop) -> None:
        self.name = self.name.strip()
        self.error = self.problem(desktop)
        if not self.error:
            self.close(desktop)
            self.apply(desktop, desktop.path_of(self.folder, self.name))

    def problem(self, desktop: AnyDesktop) -> str:
        if not 0 < len(self.name) <= MAX_NAME:
            return f"Enter a name of up to {MAX_NAME} characters."
        if re.search(r'^\.|[\\/:*?"<>|\x00-\x1f]', self.name):
            return 'A name can’t begin with a dot, or contain any of \\ / : * ? " < > |'
        if self.is_taken(desktop, desktop.path_of(self.folder, self.name)):
            return f"There is already a file called “{self.name}” in {self.folder}."
        return ""

    def is_taken(self, desktop: AnyDesktop, path: str) -> bool:
        return desktop.has_file(path)


class MoveFile(FileForm):
    heading, verb, asks_name = "Move to another folder", "Move", False

    source: str

    def is_taken(self, desktop: AnyDesktop, path: str) -> bool:
        return path.casefold() != self.source.casefold() and desktop.has_file(path)

    def apply(self, desktop: AnyDesktop, path: str) -> None:
        if self.source in desktop.state.files:  # a command may have removed it meanwhile
            desktop.move_file(self.source, path)


class RenameFile(MoveFile):
    heading, verb, asks_name, folders = "Rename this file", "Rename", True, ()
