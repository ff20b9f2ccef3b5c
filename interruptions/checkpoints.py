"""A checkpoint is a goal's name for a point on its way. A kind can attach to one without knowing the site."""

from collections.abc import Mapping

from interruptions.kind import Kind
from interruptions.triggers import Condition, Trigger, after

_PLACEHOLDER = "checkpoint"


def at_checkpoint(*names: str) -> Trigger:
    """Falls due at whichever of these checkpoints of the goal is reached first."""
    return Trigger(conditions=tuple(Condition(event=_PLACEHOLDER, payload={"name": name}) for name in names))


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
