"""Writes and reads a task's files in the home folder of a real Mac or PC, where the user's own may be too."""

import json
from functools import partial
from hashlib import sha256
from pathlib import Path

from device_bridge.backend import Change
from device_bridge.computer import ComputerState
from device_bridge.local import from_json
from device_bridge.snapshot import Snapshot, as_text, reading

HOME, FILES = "home.txt", "files"


def work_folder() -> Path:
    """Returns the folder where set-up leaves files for later commands."""
    return Path.home() / ".pesterbox-device"


def task_files(state: ComputerState) -> dict[str, bytes]:
    """Returns the files by path within the home folder, with `/` between the parts."""
    return {path[len(state.home) + 1 :].replace("\\", "/"): content for path, content in state.files.items()}


def conflicting_files(wanted: ComputerState) -> list[str]:
    ours = _left_by_set_up()
    taken = (name for name in task_files(wanted) if name not in ours and (Path.home() / name).exists())
    return [f"{Path.home() / name} is not as set-up left it, so move it away" for name in taken]


def file_changes(wanted: ComputerState) -> list[Change]:
    files, home = task_files(wanted), Path.home()
    stale = [home / name for name in _left_by_set_up() if name not in files]
    return [
        *(Change(f"Delete {path}, which an earlier set-up wrote", path.unlink) for path in stale),
        *(Change(f"Write {home / name}", partial(_write_and_record, name, content)) for name, content in files.items()),
    ]


def collect_files(wanted: ComputerState) -> dict[str, bytes]:
    """Returns the task's own files, and no others. The agent may have deleted some."""
    paths = {name: Path.home() / name for name in task_files(wanted)}
    found = {f"{FILES}/{name}": path.read_bytes() for name, path in paths.items() if path.is_file()}
    return {HOME: str(Path.home().resolve()).encode(), **found}


def read_files(snapshot: Snapshot, separator: str) -> tuple[str, dict[str, bytes]]:
    """Returns the home folder, and the files by full path."""
    home = snapshot.parsed(HOME, str.strip)
    return home, {separator.join([home, *name.split("/")]): each for name, each in snapshot.under(FILES).items()}


def files_not_set_up(before: ComputerState, wanted: ComputerState) -> list[str]:
    found = task_files(before)
    return [f"{name} is missing or differs" for name, each in task_files(wanted).items() if found.get(name) != each]


def write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def _write_and_record(name: str, content: bytes) -> None:
    write(Path.home() / name, content)
    write(_record(), json.dumps({**_left_by_set_up(), name: sha256(content).hexdigest()}).encode())


def _left_by_set_up() -> dict[str, str]:
    """Returns the digest of each file that set-up wrote, and that nobody has changed since."""
    with reading(str(_record())):
        written = from_json(dict[str, str], as_text(_record().read_bytes())) if _record().exists() else {}
    present = {name: path for name in written if (path := Path.home() / name).is_file()}
    return {n: written[n] for n, path in present.items() if sha256(path.read_bytes()).hexdigest() == written[n]}


def _record() -> Path:
    return work_folder() / "files.json"
