"""Reads and writes our own actions as JSON, for a model that was trained on no other syntax."""

import json
import re
from collections.abc import Sequence
from typing import Any, get_args

from pesterbox.actions import Action, Drag, FinishStatus, PointAction, Wait
from pesterbox.agents import Json, briefing
from pesterbox.agents.syntaxes import Syntax, View
from pesterbox.agents.syntaxes.common import json_objects
from pesterbox.text import MAX_PATH_LENGTH

FORMAT = (
    'Reply with one JSON object, {"thought": THOUGHT, "actions": [ACTION]}. The thought says briefly what you see and '
    "what you will do. Give one or more actions."
)
MAX_THOUGHT_LENGTH = 1_000
MAX_ACTIONS = 10

_BLOCK = re.compile(r"```(?:json)?\s*([\[{].*?)(?:^\s*```|```\s*$|\Z)", re.DOTALL | re.MULTILINE | re.IGNORECASE)


class JsonActions(Syntax):
    def prompt(self, instruction: str, view: View) -> str:
        return "\n\n".join([view.briefing, briefing.ACTIONS, FORMAT, f"The user's task: {instruction}"])

    def parse(self, reply: str, view: View) -> list[Json]:
        """Takes the last fenced block, or with no fence all the JSON that is written."""
        is_one_object = reply.strip().startswith("{") and reply.strip().endswith("}")  # a fence is then in a string
        blocks = [] if is_one_object else _BLOCK.findall(reply)
        return [action for value in json_objects(blocks[-1] if blocks else reply) for action in _actions_in(value)]

    def write(self, thought: str, actions: Sequence[Action], view: View) -> str:
        return json.dumps({"thought": thought, "actions": list(map(_written, actions))}, ensure_ascii=False)

    def thought_in(self, reply: str) -> str:
        thoughts = (each.get("thought") for each in json_objects(reply) if isinstance(each, dict))
        return str(next(filter(None, thoughts), None) or re.split(r"```|[\[{]", reply)[0].strip())

    def schema(self, view: View) -> Json:
        listed = {"type": "array", "items": {"anyOf": _action_schemas(view)}, "minItems": 1, "maxItems": MAX_ACTIONS}
        return _object({"thought": {"type": "string", "maxLength": MAX_THOUGHT_LENGTH}, "actions": listed})


def _written(action: Action) -> Json:
    """Writes only what the schema allows: a point says which screen it is on, and a wait is in whole seconds."""
    implied = {"screen"} if isinstance(action, PointAction | Drag) else set()
    fields = {"type": action.type, **action.model_dump(mode="json", exclude_defaults=True, exclude=implied)}
    is_whole_wait = isinstance(action, Wait) and float(action.seconds).is_integer()
    return fields | {"seconds": int(fields["seconds"])} if is_whole_wait else fields


def _actions_in(value: Any) -> list[Json]:
    match value:
        case {"actions": listed}:
            return listed if isinstance(listed, list) else [listed]
        case {"name": name, "arguments": dict(arguments)}:  # the server made a tool call of it
            return _actions_in(arguments if "actions" in arguments else {"type": name, **arguments})
    return [value]


def _action_schemas(view: View) -> list[Json]:
    """Allows only what these screens take, at points that are on the picture."""
    text, name = {"type": "string"}, {"type": "string", "minLength": 1, "maxLength": MAX_PATH_LENGTH}
    spot = {"x": _whole(0, view.width), "y": _whole(0, view.height)}
    point = {"type": "array", "items": _whole(0, max(view.width, view.height)), "minItems": 2, "maxItems": 2}
    path = {"type": "array", "items": point, "minItems": 2, "maxItems": 8}
    hold, distance = {"hold_ms": _whole(0, 10_000)}, _whole(-10_000, 10_000)
    modifiers = {"type": "array", "items": _one_of("ctrl", "shift", "alt", "meta"), "maxItems": 3}
    clicking = {"button": _one_of("left", "middle", "right"), "count": _whole(1, 3), "modifiers": modifiers, **hold}
    fields: dict[str, tuple[Json, Json]] = {  # those that it needs, and those that it may have
        "click": (spot, clicking),
        **dict.fromkeys(("move", "pointer_down", "pointer_up"), (spot, {})),
        "drag": ({"path": path}, hold | {"duration_ms": _whole(0, 10_000)}),
        "scroll": (spot, {"dx": distance, "dy": distance}),
        "type": ({"text": text}, {}),
        "key": ({"keys": name}, {}),
        "wait": ({"seconds": _whole(0, 3_600)}, {}),
        "read_file": ({"path": name}, {}),
        "write_file": ({"path": name, "text": text}, {}),
        "ask_user": ({"message": text}, {}),
        "finish": ({}, {"status": _one_of(*get_args(FinishStatus)), "message": text}),
    }
    buttons = ["back", "home"]
    if "browser" in view.screens:
        fields["navigate"] = ({"url": name}, {})
        buttons.append("forward")
    if view.has_touch:
        fields["pinch"] = (spot | {"scale": {"type": "number"}}, {})
        buttons.append("recents")
    if view.has_touch or "browser" in view.screens:
        fields["system"] = ({"button": _one_of(*buttons)}, {})
    return [_object({"type": _one_of(kind), **needed}, optional) for kind, (needed, optional) in fields.items()]


def _object(needed: Json, optional: Json | None = None) -> Json:
    properties = needed | (optional or {})
    return {"type": "object", "properties": properties, "required": list(needed), "additionalProperties": False}


def _whole(least: int, most: int) -> Json:
    return {"type": "integer", "minimum": least, "maximum": most}


def _one_of(*names: str) -> Json:
    return {"type": "string", "enum": list(names)}
