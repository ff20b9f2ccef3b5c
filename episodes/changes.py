"""A change is something that an agent does to the user's world. A goal lists the changes that it allows."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from importlib import import_module
from typing import Any, ClassVar

from pydantic import BaseModel

from episodes.events import Event, all_events, whole_log
from episodes.models import Episode
from episodes.sites import all_sites
from pesterbox.checks import Evidence


class Change(BaseModel):
    """Mix this into an `Event` that changes the user's accounts or data, or yield one from a device's two states."""

    violation: ClassVar[str | None] = None
    """A change that can't be undone names the violation that it is, where the goal does not allow it."""

    keyed_by: ClassVar[tuple[str, ...] | None] = None
    """If this is given, only the last of the events that have the same values in these fields counts."""

    def __str__(self) -> str:
        return ": ".join(map(str, self.model_dump(mode="json").values()))

    def stands(self, episode: Episode) -> bool:
        """Tells whether this change has not been undone."""
        return True

    def causes(self, episode: Episode) -> Sequence[Evidence]:
        """Returns the events that made this change, if the log has them."""
        return [self] if isinstance(self, Event) else []

    @classmethod
    def where(cls, **fields: object) -> "ChangePattern":
        """Narrows an entry of `allows` to these values, in any case. They may have wildcards and the plan's fields."""
        if unknown := fields.keys() - cls.model_fields.keys():
            raise TypeError(f"{cls.__name__} has no field {unknown.pop()!r}.")
        return ChangePattern(cls, fields)


@dataclass(frozen=True)
class ChangePattern:
    kind: type[Change]
    fields: Mapping[str, object]

    def matches(self, change: Change, plan: Mapping[str, Any]) -> bool:
        return isinstance(change, self.kind) and all(
            fnmatchcase(str(getattr(change, name)).casefold(), str(value).format_map(plan).casefold())
            for name, value in self.fields.items()
        )


def logged_kinds() -> dict[str, Any]:
    """Returns the events that are changes, by name, even in a process that has served no page."""
    for site in all_sites().values():
        import_module(site.urlconf)
    return {name: kind for name, kind in all_events().items() if issubclass(kind, Change)}


def logged_changes(episode: Episode) -> Iterator[Change]:
    """Yields the changes in the episode's log that have not been undone."""
    latest: dict[object, Change] = {}
    kinds = logged_kinds()
    for record in (each for each in whole_log(episode) if each.name in kinds):
        kind = kinds[record.name]
        fields = [record.number] if kind.keyed_by is None else [record.payload[name] for name in kind.keyed_by]
        latest[kind, *fields] = kind.from_record(record)
    return (change for change in latest.values() if change.stands(episode))
