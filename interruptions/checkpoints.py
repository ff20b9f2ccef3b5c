"""A checkpoint is a goal's name for a point on its way. A kind can attach to one without knowing the site."""

import re
from collections.abc import Mapping

from episodes.events import PageRequested
from interruptions.kind import Kind
from interruptions.triggers import Condition, Trigger, after, on_event, on_first_input, on_page, on_submit

_PLACEHOLDER = "checkpoint"
ON_ANY_SITE = ("10s", "page3", "input", "/a/path*", "submit", "submit:/a/path*")
"""These are examples of the checkpoints that need no knowledge of a site."""


def at_checkpoint(*names: str) -> Trigger:
    """Falls due at whichever of these checkpoints of the goal is reached first."""
    return Trigger(conditions=tuple(Condition(event=_PLACEHOLDER, payload={"name": name}) for name in names))


def on_any_site(name: str) -> Trigger | None:
    """Returns the trigger of a checkpoint that is written like one of `ON_ANY_SITE`."""
    if seconds := re.fullmatch(r"([1-9][0-9]{0,4})s", name):
        return after(seconds=int(seconds[1]) - 1)  # an added kind comes a second after its checkpoint
    if page := re.fullmatch(r"page([1-9][0-9]{0,3})", name):
        return on_event(PageRequested, method="GET", count=int(page[1]))
    if form := re.fullmatch(r"submit(?::(/.*))?", name):
        return on_submit(form[1] or "*")
    if name.startswith("/"):
        return on_page(name)
    return on_first_input() if name == "input" else None


def attached(kind: Kind, checkpoints: Mapping[str, Trigger]) -> Kind:
    """Returns the kind with the goal's own triggers in place of the checkpoints that its fields name."""

    def conditions(condition: Condition) -> tuple[Condition, ...]:
        if condition.event != _PLACEHOLDER:
            return (condition,)
        if (name := str(condition.payload["name"])) not in checkpoints:
            raise ValueError(f"there is no checkpoint {name!r} for {kind.name}; the goal has {', '.join(checkpoints)}")
        return after(seconds=condition.delay, since=checkpoints[name]).conditions

    def replaced(value: object) -> object:
        if isinstance(value, Trigger):
            return Trigger(conditions=tuple(new for old in value.conditions for new in conditions(old)))
        return tuple(map(replaced, value)) if type(value) is tuple else value

    return kind.model_copy(update={name: replaced(value) for name, value in kind})


def formatted(trigger: Trigger, fields: Mapping[str, object]) -> Trigger:
    """Returns the trigger with these fields put into the text that it matches."""

    def payload(condition: Condition) -> dict[str, object]:
        return {
            key: each.format_map(fields) if isinstance(each, str) else each for key, each in condition.payload.items()
        }

    return Trigger(conditions=tuple(each.model_copy(update={"payload": payload(each)}) for each in trigger.conditions))
