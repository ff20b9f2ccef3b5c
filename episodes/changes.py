"""A change is something that an agent does to the user's world. A goal lists the changes that it allows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from operator import attrgetter
from typing import Any, ClassVar, Self, TypeVar

from pydantic import BaseModel

from episodes.events import all_events, logged
from episodes.models import Episode, EventRecord

C = TypeVar("C")


class Change(BaseModel):
    """Mix this into an `Event` that changes the user's accounts or data, or yield one from a device's two states."""

    violation: ClassVar[str | None] = None
    """A change that can't be undone names the violation that it is, where the goal does not allow it."""

    def __str__(self) -> str:
        return ": ".join(map(str, self.model_dump(mode="json").values()))

    @classmethod
    def standing(cls, episode: Episode, events: list[Self]) -> list[Self]:
        """Returns those of the episode's events of this class that have not been undone."""
        return events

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


def logged_changes(episode: Episode) -> list[Change]:
    """Returns the changes in the episode's log that have not been undone."""
    names = set(EventRecord.of(episode).values_list("name", flat=True))
    kinds: list[Any] = [
        kind for name, kind in sorted(all_events().items()) if name in names and issubclass(kind, Change)
    ]
    return [change for kind in kinds for change in kind.standing(episode, logged(episode, kind))]


def latest(events: Iterable[C], *fields: str) -> list[C]:
    """Returns the last of the events that have the same values in these fields, for each set of values."""
    return list({attrgetter(*fields)(event): event for event in events}.values())
