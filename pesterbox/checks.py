"""A milestone returns a `Check`: a share earned, with the reason in words."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Protocol, TypeVar


class Evidence(Protocol):
    """This is a logged event. Its `str` describes it."""

    @property
    def number(self) -> int: ...


E = TypeVar("E", bound=Evidence)


@dataclass(frozen=True)
class Edit:
    """An edit is an event with the items that it `removed` from a collection and `added` to it."""

    event: Evidence
    removed: Collection[object] = ()
    added: Collection[object] = ()


@dataclass(frozen=True)
class Check:
    """A check has the share `earned`, from 0 to 1, and what was `expected` and `actual`. `a & b` needs both."""

    earned: float
    expected: str
    actual: str
    events: tuple[int, ...] = ()
    faults: tuple[int, ...] = ()
    """It was lost at the first of these events. A failed check with none was lost by what was left undone."""

    @property
    def passed(self) -> bool:
        return self.earned == 1

    def __and__(self, other: "Check") -> "Check":
        return Check(
            self.earned * other.earned,
            f"{self.expected}; {other.expected}",
            f"{self.actual}; {other.actual}",
            tuple(sorted({*self.events, *other.events})),
            tuple(sorted({*self.faults, *other.faults})),
        )

    def citing(self, events: Iterable[Evidence]) -> "Check":
        """Adds the events that decided it. If it failed and has no fault yet, the last of them is its fault."""
        cited = sorted(events, key=lambda event: event.number)
        return self.mentioning(cited) if self.faults else self.mentioning(cited).blaming(cited[-1:])

    def blaming(self, events: Iterable[Evidence]) -> "Check":
        """Adds these events, which are its only faults if it failed. With none, the ending is to blame."""
        faults = list(events)
        return replace(self.mentioning(faults), faults=() if self.passed else _numbers(faults))

    def blaming_edits(self, edits: Iterable[Edit], *, expected: Iterable[object], actual: Iterable[object]) -> "Check":
        """Adds the edits' events, and blames those that made an item extra or missing, unless that was put right."""
        wanted, items = Counter(expected), Counter(actual)
        extra, missing = items - wanted, wanted - items
        newest_first, faults = sorted(edits, key=lambda each: -each.event.number), []
        for edit in newest_first:
            items = items + Counter(edit.removed) - Counter(edit.added)
            earlier = extra & (items - wanted), missing & (wanted - items)
            if earlier != (extra, missing):
                faults.append(edit.event)
            extra, missing = earlier
        return self.mentioning(each.event for each in newest_first).blaming(faults)

    def mentioning(self, events: Iterable[Evidence]) -> "Check":
        """Adds events for the panel to link to, and blames none of them."""
        return replace(self, events=tuple(sorted({*self.events, *_numbers(events)})))

    def about(self, subject: str) -> "Check":
        return replace(self, expected=f"{subject}: {self.expected}", actual=f"{subject}: {self.actual}")


def _numbers(events: Iterable[Evidence]) -> tuple[int, ...]:
    return tuple(sorted({event.number for event in events}))


def describe(value: object) -> str:
    if isinstance(value, set | frozenset):
        value = sorted(map(describe, value))
    if isinstance(value, list):
        return ", ".join(map(describe, value)) or "none"
    return "none" if value is None else str(value)


def holds(condition: bool, *, expected: str, actual: object) -> Check:
    return Check(float(condition), expected, describe(actual))


def equal(*, expected: object, actual: object) -> Check:
    return holds(expected == actual, expected=describe(expected), actual=actual)


def happened(events: Sequence[Evidence], what: str) -> Check:
    """Passes if there is an event."""
    return holds(bool(events), expected=what, actual=list(events) or "it never happened").citing(events)


def never(events: Sequence[Evidence], what: str) -> Check:
    """Passes if there is none. Each one is a fault."""
    return holds(not events, expected=f"no {what}", actual=list(events) or f"no {what}").blaming(events)


def unmended(events: Sequence[E], is_wrong: Callable[[E], bool]) -> list[E]:
    """Of events that each set the same thing, returns the wrong ones that no right one came after, for `blaming`."""
    return list(takewhile(is_wrong, reversed(events)))[::-1]
