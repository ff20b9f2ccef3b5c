"""Simulates a command line that knows a few commands. Nothing typed in it reaches the host."""

import shlex
from abc import abstractmethod
from collections.abc import Callable, Mapping
from pathlib import PurePath
from typing import Any, ClassVar

from pesterbox.text import decode
from sandbox_devices.desktop.desktop import FOLDERS, AnyDesktop
from sandbox_devices.desktop.events import CommandRun
from sandbox_devices.desktop.window import Frame, Window

MAX_LINES = 200

Command = Callable[[Any, list[str]], str]
"""A command takes the desktop and the arguments, and returns what it prints."""


class Console(Window):
    commands: ClassVar[Mapping[str, Command]]
    escape: ClassVar[str]
    """This character, if there is one, makes the next one literal."""

    frame: Frame = Frame(260, 170, 680, 400)
    lines: list[str] = []
    line: str = ""

    @abstractmethod
    def prompt(self, desktop: Any, /) -> str: ...

    @abstractmethod
    def execute(self, desktop: Any, name: str, arguments: list[str], /) -> str: ...

    def context(self, desktop: AnyDesktop) -> dict[str, object]:
        return {"prompt": self.prompt(desktop)}

    def run(self, desktop: AnyDesktop) -> None:
        desktop.log(CommandRun(line=self.line))
        words = shlex.shlex(self.line, posix=True)
        words.whitespace_split, words.commenters, words.escape = True, "", self.escape
        try:
            name, *arguments = [*words] or [""]
        except ValueError as error:
            output = f"{error}."
        else:
            output = name and self.execute(desktop, name, arguments)
        self.lines = [*self.lines, f"{self.prompt(desktop)}{self.line}", *output.splitlines()][-MAX_LINES:]
        self.line = ""


def resolve(desktop: AnyDesktop, path: str) -> PurePath:
    return desktop.path_type(desktop.state.home, path.removeprefix("~").removeprefix("/") if path[:1] == "~" else path)


def list_folder(desktop: AnyDesktop, arguments: list[str]) -> str:
    folder = resolve(desktop, arguments[-1] if arguments else "")
    if folder == resolve(desktop, ""):
        return "\n".join(FOLDERS)
    return "\n".join(path.name for path in desktop.files_in(str(folder))) or f"No such folder: {folder}"


def print_file(desktop: AnyDesktop, arguments: list[str]) -> str:
    wanted = resolve(desktop, arguments[-1] if arguments else "")
    contents = (content for path, content in desktop.state.files.items() if desktop.path_type(path) == wanted)
    return next(map(decode, contents), f"No such file: {wanted}")
