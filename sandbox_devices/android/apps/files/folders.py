"""Presents shared storage as a tree. Pictures are in it too, though the state lists them apart."""

from collections import Counter
from dataclasses import dataclass
from pathlib import PurePosixPath

from device_bridge.android.state import MediaItem
from sandbox_devices.android.sdk import SHARED_STORAGE, AndroidState

ROOT = PurePosixPath(SHARED_STORAGE)
STANDARD_FOLDERS = ("Alarms", "DCIM", "Documents", "Download", "Movies", "Music", "Pictures", "Podcasts")
_ICONS = {".pdf": "file-text", ".md": "file-pen", ".txt": "file-text", ".csv": "sheet", ".mp4": "film"}


@dataclass(frozen=True)
class File:
    path: PurePosixPath
    size: int = 0
    picture: MediaItem | None = None

    @property
    def icon(self) -> str:
        return "image" if self.picture else _ICONS.get(self.path.suffix.lower(), "file")


def all_files(state: AndroidState) -> list[File]:
    files = [File(PurePosixPath(path), len(content)) for path, content in state.files.items()]
    for item in state.media:
        files.append(File(ROOT / ("DCIM" if item.album == "Camera" else "Pictures") / item.album / item.name, 0, item))
    return sorted(files, key=lambda file: file.path.name.casefold())


def subfolders(files: list[File], folder: PurePosixPath) -> list[tuple[PurePosixPath, int]]:
    """Returns each subfolder with the number of files under it."""
    counts = Counter({ROOT / name: 0 for name in STANDARD_FOLDERS if folder == ROOT})
    counts.update(parent for file in files for parent in file.path.parents[:-1] if parent.parent == folder)
    return sorted(counts.items(), key=lambda each: each[0].name.casefold())
