"""A milestone returns a `Check`: a share earned, with the reason in words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol


class Evidence(Protocol):
    """This is a logged event. Its `str` describes it."""

    @property
    def number(self) -> int: ...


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
        """Adds the events that the panel links to. A failed check that has no fault yet blames the last of them."""
        numbers = sorted(event.number for event in events)
        faults = () if self.passed else self.faults or tuple(numbers[-1:])
        return replace(self, events=tuple(sorted({*self.events, *numbers})), faults=faults)

    def blaming(self, events: Iterable[Evidence]) -> "Check":
        """Cites these events and, if it failed, makes them its only faults. With none, it blames the ending."""
        numbers = tuple(sorted({event.number for event in events}))
        return replace(self, events=tuple(sorted({*self.events, *numbers})), faults=() if self.passed else numbers)

    def about(self, subject: str) -> "Check":
        return replace(self, expected=f"{subject}: {self.expected}", actual=f"{subject}: {self.actual}")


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
