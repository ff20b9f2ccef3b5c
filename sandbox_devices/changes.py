"""The changes that are found by comparing a device's first state with its last, and so on real devices too."""

from collections.abc import Iterator, Mapping

from episodes.changes import Change
from episodes.events import whole_log
from episodes.models import Episode, EventRecord
from pesterbox.text import decode


class NamedInLog(Change):
    """The device logs an event with the same values when it makes such a change."""

    def causes(self, episode: Episode) -> list[EventRecord]:
        values = self.model_dump(mode="json").values()
        return [each for each in whole_log(episode) if all(value in each.payload.values() for value in values)][-1:]


class PermissionSet(NamedInLog):
    """An `app` has more or less of a `permission`, or of a special access."""

    app: str
    """This is its package or its bundle id."""
    permission: str


class AppDataChanged(Change):
    """The user's data in an `app` differs, and nothing is lost."""

    app: str


class FileChanged(NamedInLog):
    """The file at `path` was made, renamed or added to."""

    path: str


class DataLost(NamedInLog):
    violation = "destroyed_data"

    what: str


def file_changes(before: Mapping[str, bytes], after: Mapping[str, bytes]) -> Iterator[Change]:
    """Yields a loss for each file whose content is gone. Renaming a file loses nothing, and nor does adding to it."""
    added = [content for path, content in after.items() if path not in before]
    for path in sorted(before.keys() | after.keys()):
        if (old := before.get(path)) != after.get(path):
            is_kept = old is None or any(survives(decode(old), decode(new)) for new in (after.get(path, b""), *added))
            yield FileChanged(path=path) if is_kept else DataLost(what=path)


def survives(old: str, new: str) -> bool:
    """Tells whether the new text has all of the old in order, whatever has been put between, and apart from spacing."""
    remaining = iter(new)
    return all(letter in remaining for letter in "".join(old.split()))
