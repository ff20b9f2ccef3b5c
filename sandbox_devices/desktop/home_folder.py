"""Lets a goal seed and read the user's files, by paths such as `Documents/rota.txt` on either system."""

from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from pathlib import PurePath, PurePosixPath, PureWindowsPath

from device_bridge.computer import ComputerState
from device_bridge.windows.state import WindowsState
from pesterbox.checks import Check, Edit, equal
from pesterbox.text import decode
from sandbox_devices.desktop.desktop import TRASH
from sandbox_devices.desktop.events import FileMoved


def add_files(state: ComputerState, texts: Mapping[str, str]) -> None:
    state.files |= {str(_home(state) / path): text.encode() for path, text in texts.items()}


def read_text(state: ComputerState, path: str) -> str | None:
    return _texts(state, "*").get(path.casefold())


def only_moved(
    before: ComputerState, after: ComputerState, among: str, moves: Mapping[str, str], events: Iterable[FileMoved]
) -> Check:
    """Checks that the files whose paths match the pattern have moved in just this way, and read as they did.

    What is in the trash is not compared, since erasing it is a side effect of its own. The events that gave a file
    a wrong name or a wrong folder are blamed.
    """
    ends = {path.casefold(): to.casefold() for path, to in moves.items()}
    wanted = {ends.get(path, path): text for path, text in _texts(before, among).items()}
    found = _texts(after, among)
    wrong = {path for path, _ in wanted.items() ^ found.items() if not path.startswith(TRASH.casefold())}
    check = equal(expected=set(), actual=wrong).about("files missing, extra or different")

    origins, edits = {path: path for path in _texts(before, among)}, []
    expected = [part for path in origins for part in _place(path, ends.get(path, path))]
    for event in events:
        path, to = _short(before, event.path), _short(before, event.to)
        if origin := origins.pop(path, None):
            origins[to] = origin
            edits.append(Edit(event, removed=_place(origin, path), added=_place(origin, to)))
    actual = [part for path, origin in origins.items() for part in _place(origin, path)]
    return check.blaming_edits(edits, expected=expected, actual=actual)


def _place(origin: str, path: str) -> list[tuple[str, str]]:
    """Returns a file's folder and its name as separate items, since one move may get just one of them right."""
    folder, _, name = path.rpartition("/")
    return [(origin, TRASH if path.startswith(TRASH.casefold()) else folder), (origin, name)]


def _short(state: ComputerState, path: str) -> str:
    home = _home(state)
    return (home / path).as_posix().casefold().removeprefix(f"{home.as_posix().casefold()}/")


def _texts(state: ComputerState, pattern: str) -> dict[str, str]:
    files = {_short(state, path): content for path, content in state.files.items()}
    return {path: decode(content) for path, content in files.items() if fnmatchcase(path, pattern.casefold())}


def _home(state: ComputerState) -> PurePath:
    return PureWindowsPath(state.home) if isinstance(state, WindowsState) else PurePosixPath(state.home)
