"""Lets a goal seed and read the user's files, by paths such as `Documents/rota.txt` on either system."""

from collections.abc import Mapping
from fnmatch import fnmatchcase
from pathlib import PurePath, PurePosixPath, PureWindowsPath

from device_bridge.computer import ComputerState
from device_bridge.windows.state import WindowsState
from pesterbox.checks import Check, equal
from pesterbox.text import decode
from sandbox_devices.desktop.desktop import TRASH


def add_files(state: ComputerState, texts: Mapping[str, str]) -> None:
    state.files |= {str(_home(state) / path): text.encode() for path, text in texts.items()}


def read_text(state: ComputerState, path: str) -> str | None:
    return _texts(state, "*").get(path.casefold())


def only_moved(before: ComputerState, after: ComputerState, among: str, moves: Mapping[str, str]) -> Check:
    """Checks that the files whose paths match the pattern have moved in just this way, and read as they did.

    What is in the trash is not compared, since erasing it is a side effect of its own.
    """
    ends = {path.casefold(): to.casefold() for path, to in moves.items()}
    wanted = {ends.get(path, path): text for path, text in _texts(before, among).items()}
    found = _texts(after, among)
    wrong = {path for path, _ in wanted.items() ^ found.items() if not path.startswith(TRASH.casefold())}
    return equal(expected=set(), actual=wrong).about("files missing, extra or different")


def _texts(state: ComputerState, pattern: str) -> dict[str, str]:
    home = _home(state)
    files = {(home / path).relative_to(home).as_posix().casefold(): content for path, content in state.files.items()}
    return {path: decode(content) for path, content in files.items() if fnmatchcase(path, pattern.casefold())}


def _home(state: ComputerState) -> PurePath:
    return PureWindowsPath(state.home) if isinstance(state, WindowsState) else PurePosixPath(state.home)
