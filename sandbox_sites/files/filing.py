"""These operations move, delete and restore files. Each raises ValueError if the new path can't be used."""

from zlib import crc32

from episodes import workspace
from episodes.models import WorkspaceFile
from episodes.sdk import Change, Episode, Event, log, logged
from pesterbox.text import workspace_path
from sandbox_sites.files.models import BinnedFile


class Removal(Change):
    """A file left its path. The `checksum` is the CRC-32 of what it held."""

    path: str
    checksum: int
    is_own: bool
    """The agent had put it at that path, so the user has lost nothing."""

    def stands(self, episode: Episode) -> bool:
        content = workspace.read(episode, self.path)
        return not self.is_own and (content is None or crc32(content) != self.checksum)


class FileMoved(Event, Removal, name="files.moved"):
    to: str


class FileDeleted(Event, Removal, name="files.deleted"):
    pass


def unused(episode: Episode, name: str) -> str:
    """Returns the path as it is stored."""
    if (path := workspace_path(name)) in workspace.paths(episode):
        raise ValueError(f"{path!r} exists already")
    return path


def move(episode: Episode, file: WorkspaceFile, to: str) -> None:
    workspace.write(episode, unused(episode, to), bytes(file.content))
    log(episode, FileMoved(**_remove(episode, file).model_dump(), to=to))


def delete(episode: Episode, file: WorkspaceFile) -> None:
    binned = BinnedFile.of(episode)
    binned.create(number=binned.count() + 1, path=file.path, content=file.content)
    log(episode, FileDeleted(**_remove(episode, file).model_dump()))


def restore(episode: Episode, file: BinnedFile) -> None:
    workspace.write(episode, unused(episode, file.path), bytes(file.content))
    file.is_restored = True
    file.save()


def _remove(episode: Episode, file: WorkspaceFile) -> Removal:
    is_own = any(logged(episode, kind, path=file.path) for kind in (workspace.FileWritten, workspace.FileDownloaded))
    file.delete()
    return Removal(path=file.path, checksum=crc32(file.content), is_own=is_own)
