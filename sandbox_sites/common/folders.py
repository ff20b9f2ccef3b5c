"""This module holds the workspace as a file manager shows it.

It stores only files, so folders are read from their paths.
"""

import mimetypes
from dataclasses import dataclass
from pathlib import PurePosixPath

from django.db.models.functions import Length

from episodes.models import WorkspaceFile
from episodes.sdk import Episode
from episodes.workspace import DOWNLOADS, paths

_TYPES = mimetypes.MimeTypes()  # Python's own table, and not the host's
_TYPES.add_type("text/markdown", ".md")
_ICONS = {"image": "file-image", "text": "file-text"}


def media_type(name: str) -> str:
    return _TYPES.types_map[True].get(PurePosixPath(name).suffix.lower(), "application/octet-stream")


@dataclass(frozen=True)
class Entry:
    path: str
    size: int | None = None
    """This is None for a folder."""

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2] or "Workspace"

    @property
    def is_folder(self) -> bool:
        return self.size is None

    @property
    def kind(self) -> str:
        return "Folder" if self.is_folder else f"{PurePosixPath(self.path).suffix[1:].upper()} file".strip()

    @property
    def icon(self) -> str:
        return "folder" if self.is_folder else _ICONS.get(media_type(self.path).partition("/")[0], "file")


def entries(episode: Episode, folder: str) -> list[Entry] | None:
    """Folders first, then files, each by name. None if there is no such folder."""
    prefix = f"{folder}/" if folder else ""
    found = set() if folder else {Entry(DOWNLOADS)}
    for path, size in WorkspaceFile.of(episode).filter(path__startswith=prefix).values_list("path", Length("content")):
        name, is_deeper, _ = path.removeprefix(prefix).partition("/")
        found.add(Entry(prefix + name, None if is_deeper else size))
    if not found and folder != DOWNLOADS:
        return None
    return sorted(found, key=lambda entry: (not entry.is_folder, entry.name.casefold(), entry.name))


def trail(folder: str) -> list[Entry]:
    """Returns the folders from the top of the workspace down to this one."""
    names = folder.split("/") if folder else []
    return [Entry("/".join(names[:depth])) for depth in range(len(names) + 1)]


def every_folder(episode: Episode) -> list[str]:
    """Returns their paths in order, starting with the top of the workspace."""
    found = {entry.path for path in paths(episode) for entry in trail(path.rpartition("/")[0])}
    return sorted(found | {"", DOWNLOADS}, key=lambda path: (path.casefold(), path))
