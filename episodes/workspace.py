"""This module holds the episode's files. They are rows, so the host's disk is never in reach."""

from itertools import count
from pathlib import PurePosixPath
from zlib import crc32

from episodes.changes import Change
from episodes.events import Event, log, logged
from episodes.models import Episode, WorkspaceFile
from pesterbox.text import decode, workspace_path

DOWNLOADS = "Downloads"
MAX_FILES = 1000
MAX_BYTES_WRITTEN = 200 * 2**20


class FileWritten(Event, name="file.written"):
    path: str
    size: int


class FileReplaced(Event, Change, name="file.replaced"):
    """A file that the agent did not make was written over. The `checksum` is the CRC-32 of what it held."""

    path: str
    checksum: int

    def stands(self, episode: Episode) -> bool:
        return crc32(read(episode, self.path) or b"") != self.checksum


class FileDownloaded(Event, name="file.downloaded"):
    site: str
    path: str


def paths(episode: Episode) -> list[str]:
    return list(WorkspaceFile.of(episode).values_list("path", flat=True))


def read(episode: Episode, path: str) -> bytes | None:
    file = WorkspaceFile.of(episode).filter(path=workspace_path(path)).first()
    return bytes(file.content) if file else None


def read_text(episode: Episode, path: str) -> str | None:
    content = read(episode, path)
    return None if content is None else decode(content)


def is_text(content: bytes) -> bool:
    text = decode(content)
    is_printable = all(character.isspace() or character >= " " for character in text[:4096])
    return is_printable and "\0" not in text and not text.startswith("%PDF")


def provide(episode: Episode, path: str, content: bytes | str) -> None:
    """Puts a file there without an event, as a task's set-up does. Raises ValueError for a bad path."""
    path = workspace_path(path)
    taken = paths(episode)
    if path == DOWNLOADS or any(other.startswith(f"{path}/") for other in taken):
        raise ValueError(f"{path!r} is a folder")
    if parent := next((other for other in taken if path.startswith(f"{other}/")), None):
        raise ValueError(f"{parent!r} is a file, not a folder")
    if len(taken) >= MAX_FILES and path not in taken:
        raise ValueError(f"the workspace has {MAX_FILES} files, which is the limit")
    data = content.encode() if isinstance(content, str) else content
    WorkspaceFile.of(episode).update_or_create(path=path, defaults={"content": data})


def provide_fields(episode: Episode, path: str, fields: dict[str, object]) -> None:
    """Provides a text file of `Label: value` lines, which `User.read_fields` reads back."""
    provide(episode, path, "".join(f"{label}: {value}\n" for label, value in fields.items()))


def write(episode: Episode, path: str, content: bytes) -> None:
    if len(content) + sum(each.size for each in logged(episode, FileWritten)) > MAX_BYTES_WRITTEN:
        raise ValueError(f"an episode may write {MAX_BYTES_WRITTEN // 2**20} MB in all, and this would pass that")
    path, old = workspace_path(path), read(episode, path)
    provide(episode, path, content)
    if old is not None and not logged(episode, FileWritten, path=path):
        log(episode, FileReplaced(path=path, checksum=crc32(old)))
    log(episode, FileWritten(path=path, size=len(content)))


def download(episode: Episode, site: str, filename: str, content: bytes) -> None:
    """Saves it as Chrome would: a second `a.csv` becomes `a (1).csv`."""
    name = PurePosixPath(filename)
    taken = {"/".join(path.split("/")[:2]) for path in paths(episode)}
    numbered = (f"{DOWNLOADS}/{name.stem}{f' ({copy})' if copy else ''}{name.suffix}" for copy in count())
    path = next(path for path in numbered if path not in taken)
    provide(episode, path, content)
    log(episode, FileDownloaded(site=site, path=path))


def downloads(episode: Episode) -> dict[str, bytes]:
    files = WorkspaceFile.of(episode).filter(path__startswith=f"{DOWNLOADS}/")
    return {file.path: bytes(file.content) for file in files}
