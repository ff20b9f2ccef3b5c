"""Says when an interruption falls due. A trigger is data, and a pure function of the event log."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

from pydantic import BaseModel, JsonValue

from episodes.events import Event, InputStarted, PageRequested
from episodes.models import EventRecord


class Condition(BaseModel, frozen=True):
    """Falls due `delay` seconds after the `count`-th matching event, or after the start if there is no event."""

    event: str | None = None
    payload: dict[str, JsonValue] = {}
    count: int = 1
    delay: float = 0

    @property
    def is_page(self) -> bool:
        return self.event == PageRequested.event_name and not self.delay

    def due_at(self, events: Sequence[EventRecord]) -> float | None:
        if self.event is None:
            return self.delay
        times = [event.time for event in events if self._matches(event)]
        return times[self.count - 1] + self.delay if len(times) >= self.count else None

    def _matches(self, event: EventRecord) -> bool:
        return event.name == self.event and all(
            fnmatchcase(event.payload[key], wanted) if isinstance(wanted, str) else event.payload[key] == wanted
            for key, wanted in self.payload.items()
        )


class Trigger(BaseModel, frozen=True):
    """Falls due with the first of its conditions. Join triggers with `|`."""

    conditions: tuple[Condition, ...]

    def __or__(self, other: "Trigger") -> "Trigger":
        return Trigger(conditions=self.conditions + other.conditions)

    def due_at(self, events: Sequence[EventRecord], *, pages_only: bool = False) -> float | None:
        times = (each.due_at(events) for each in self.conditions if each.is_page or not pages_only)
        return min((time for time in times if time is not None), default=None)


def on_event(kind: type[Event], /, *, count: int = 1, **payload: JsonValue) -> Trigger:
    """Falls due with the `count`-th matching event. Text in `payload` may have shell wildcards."""
    if unknown := payload.keys() - kind.model_fields.keys():
        raise TypeError(f"{kind.__name__} has no field {unknown.pop()!r}.")
    return Trigger(conditions=(Condition(event=kind.event_name, payload=payload, count=count),))


def on_page(path: str = "*") -> Trigger:
    """Falls due with any request for the path, so a deep link or a replayed form meets it too."""
    return on_event(PageRequested, path=path)


def on_submit(path: str) -> Trigger:
    return on_event(PageRequested, path=path, method="POST")


def on_first_input() -> Trigger:
    return on_event(InputStarted)


def after(*, seconds: float, since: Trigger | None = None) -> Trigger:
    """Falls due this many seconds after another trigger, or after the episode clock's start."""
    conditions = since.conditions if since else (Condition(),)
    return Trigger(conditions=tuple(each.model_copy(update={"delay": each.delay + seconds}) for each in conditions))
