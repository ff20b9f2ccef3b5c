"""Reads and writes the `<tool_call>` blocks in which Qwen2.5-VL and Qwen3-VL call `computer_use` or `mobile_use`."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from pesterbox import actions
from pesterbox.agents import Json, briefing, gestures
from pesterbox.agents.replies import last_point, validated
from pesterbox.agents.syntaxes import Syntax, View
from pesterbox.agents.syntaxes.common import (
    NO_LAUNCHER,
    QWEN_PATCH_SIZE,
    as_keystrokes,
    json_objects,
    key_names,
    unwritable,
)
from pesterbox.user import LONG_PRESS_MS

COMPUTER, MOBILE = "computer_use", "mobile_use"
MAX_NOTCHES = 20
"""The models give `pixels` now as pixels and now as notches of the wheel. A number up to this is taken for notches."""

_CALLING = (
    "Begin each reply with `Action:` and one sentence on what you will do. Then write the call, like this:\n"
    '<tool_call>\n{"name": <function-name>, "arguments": <args-json-object>}\n</tool_call>'
)
_SHARED = {
    "type": "Types `text`.",
    "key": "Presses `keys` together.",
    "wait": "Lets `time` seconds pass.",
    "answer": "Finishes the task as done, with `text` as your last message.",
    "terminate": "Finishes the task. Its `status` is failure if it can't be done as asked, and `text` may say why.",
}
_ACTIONS = {
    COMPUTER: {
        **dict.fromkeys(gestures.CLICKS, "Clicks at `coordinate`."),
        "mouse_move": "Moves the pointer to `coordinate`.",
        "left_click_drag": "Drags from the pointer to `coordinate`.",
        "scroll": "Scrolls by `pixels` at `coordinate`. Positive is up, and negative is down.",
        "hscroll": "Scrolls sideways by `pixels` at `coordinate`. Positive is right.",
        **_SHARED,
    },
    MOBILE: {
        "click": "Taps `coordinate`.",
        "long_press": "Holds a finger on `coordinate` for `time` seconds.",
        "swipe": "Moves a finger from `coordinate` to `coordinate2`.",
        "system_button": "Presses `button`. Menu shows the recent apps.",
        **_SHARED,
    },
}
_STATUSES = {"success": "done", "failure": "infeasible"}
_ARGUMENTS: Json = {
    "coordinate": {"type": "array", "description": "[x, y]"},
    "text": {"type": "string"},
    "keys": {"type": "array"},
    "time": {"type": "number"},
    "status": {"type": "string", "enum": list(_STATUSES)},
}
_BUTTONS = {"back": "Back", "home": "Home", "recents": "Menu"}
_OWN_ARGUMENTS: Json = {
    COMPUTER: {"pixels": {"type": "number"}},
    MOBILE: {
        "coordinate2": _ARGUMENTS["coordinate"],
        "button": {"type": "string", "enum": [*_BUTTONS.values(), "Enter"]},
    },
}


class Qwen(Syntax):
    patch_size = QWEN_PATCH_SIZE

    def prompt(self, instruction: str, view: View) -> str:
        functions = [
            _function(name, view) for name, is_had in ((COMPUTER, view.has_mouse), (MOBILE, view.has_touch)) if is_had
        ]
        lacking = (tool for tool in briefing.tools_for(view.screens) if tool.action not in ("system", "finish"))
        functions += [tool.as_function for tool in lacking]
        listed = "\n".join(json.dumps({"type": "function", "function": each}) for each in functions)
        tools = f"# Tools\n\nYou act by calling these functions:\n<tools>\n{listed}\n</tools>"
        return "\n\n".join([view.briefing, tools, _CALLING, f"# Task\n\n{instruction}"])

    def parse(self, reply: str, view: View) -> list[Json]:
        """Takes the calls without their tags too, since Qwen2.5-VL often writes another token for the first."""
        before, tag, after = reply.partition("<tool_call>")
        words = self.thought_in(reply)
        found = []
        for call in json_objects(after if tag else before):
            name, given = call["name"], call["arguments"]
            given = json.loads(given) if isinstance(given, str) else given
            found.append(
                _action(given, words, view) if name in _ACTIONS else briefing.tool_action(view.screens, name, given)
            )
            view = _after(validated(found[-1:])[0], view)
        if tag and not found:
            raise ValueError("a <tool_call> holds one JSON object, with a name and arguments")
        return found

    def write(self, thought: str, listed: Sequence[actions.Action], view: View) -> str:
        calls = [call for action in as_keystrokes(listed, has_touch=view.has_touch) for call in _written(action, view)]
        return "\n".join([f"Action: {thought}", *(tool_call(name, arguments) for name, arguments in calls)])

    def thought_in(self, reply: str) -> str:
        before, tag, _ = reply.partition("<tool_call>")
        return (before if tag else before.partition("{")[0]).strip().removeprefix("Action:").strip()


def tool_call(name: str, arguments: Any) -> str:
    return f"<tool_call>\n{json.dumps({'name': name, 'arguments': arguments}, ensure_ascii=False)}\n</tool_call>"


def _function(name: str, view: View) -> Json:
    device = "a computer with a mouse and a keyboard" if name == COMPUTER else "a mobile device by touch"
    meanings = "\n".join(f"* `{action}`: {meaning}" for action, meaning in _ACTIONS[name].items())
    action = {"type": "string", "description": meanings, "enum": list(_ACTIONS[name])}
    properties = {"action": action, **_ARGUMENTS, **_OWN_ARGUMENTS[name]}
    return {
        "name": name,
        "description": f"Operates {device}. The screen's resolution is {view.width}x{view.height}.",
        "parameters": {"type": "object", "properties": properties, "required": ["action"]},
    }


def _after(action: actions.Action, view: View) -> View:
    return replace(view, pointer=last_point(action) or view.pointer)


def _action(given: Json, words: str, view: View) -> Json:
    name = given["action"]
    x, y = _point(given["coordinate"]) if "coordinate" in given or name in ("click", "long_press") else view.pointer
    match name:
        case _ if name == "click" or name in gestures.CLICKS:
            button, count = gestures.CLICKS.get(name, ("left", 1))
            return {"type": "click", "x": x, "y": y, "button": button, "count": count}
        case "long_press":
            return {
                "type": "click",
                "x": x,
                "y": y,
                "hold_ms": max(round(1000 * float(given.get("time", 0))), LONG_PRESS_MS),
            }
        case "mouse_move":
            return {"type": "move", "x": x, "y": y}
        case "left_click_drag" if "coordinate2" not in given:
            return gestures.drag([_point(given.get("start_coordinate", view.pointer)), _point(given["coordinate"])], [])
        case "swipe" | "left_click_drag":
            duration = {"duration_ms": round(1000 * float(given["time"]))} if "time" in given else {}
            return gestures.drag([_point(given["coordinate"]), _point(given["coordinate2"])], []) | duration
        case "scroll" | "hscroll":
            amount = float(given["pixels"])
            distance = round(amount * (gestures.NOTCH if abs(amount) <= MAX_NOTCHES else 1))
            return gestures.scroll(x, y, *((0, -distance) if name == "scroll" else (distance, 0)), [])
        case "type":
            return {"type": "type", "text": given["text"]}
        case "key" if "text" in given and "keys" not in given:
            return _android_key(given["text"], view)
        case "key":
            return {"type": "key", "keys": keys if isinstance(keys := given["keys"], str) else "+".join(keys)}
        case "system_button":
            return _android_key(given["button"], view)
        case "wait":
            return {"type": "wait", "seconds": given.get("time", 1)}
        case "answer":
            return {"type": "finish", "message": str(given["text"])}
        case "terminate":
            if not (status := _STATUSES.get(given.get("status", "success").lower())):
                raise ValueError(f"the status must be {' or '.join(_STATUSES)}")
            return {"type": "finish", "status": status, "message": given.get("text") or words or None}
    raise ValueError(NO_LAUNCHER if name in ("open", "open_app") else f"there is no action {name!r}")


def _android_key(code: str, view: View) -> Json:
    name = code.lower().removeprefix("keycode_").removeprefix("dpad_")
    button = {"menu": "recents", "app_switch": "recents"}.get(name, name)
    if button in _BUTTONS and view.has_touch:
        return view.press(button)
    return {"type": "key", "keys": {"del": "Backspace", "forward_del": "Delete"}.get(name, name)}


def _point(given: Any) -> tuple[Any, Any]:
    match given:
        case [x, y]:
            return x, y
    raise ValueError(f"{given!r} is not a coordinate, such as [200, 440]")


def _written(action: actions.Action, view: View) -> Iterator[tuple[str, Json]]:
    screen = getattr(action, "screen", None) or view.screens[0]
    is_touch = isinstance(action, actions.System) or bool(briefing.touch_screens([screen]))

    def use(name: str, **arguments: Any) -> tuple[str, Json]:
        return MOBILE if is_touch else COMPUTER, {"action": name, **arguments}

    clicks = {click: name for name, click in gestures.CLICKS.items()}
    match action:
        case actions.Click(x=x, y=y, modifiers=[]) if is_touch and (action.hold_ms or action.button == "right"):
            yield use("long_press", coordinate=[x, y], time=(action.hold_ms or LONG_PRESS_MS) / 1000)
        case actions.Click(x=x, y=y, modifiers=[], button="left", count=1) if is_touch:
            yield use("click", coordinate=[x, y])
        case actions.Click(x=x, y=y, modifiers=[], hold_ms=0) if (action.button, action.count) in clicks:
            yield use(clicks[action.button, action.count], coordinate=[x, y])
        case actions.Move(x=x, y=y) if not is_touch:
            yield use("mouse_move", coordinate=[x, y])
        case actions.Drag(path=[start, end], hold_ms=0) if is_touch:
            duration = {} if action.duration_ms is None else {"time": action.duration_ms / 1000}
            yield use("swipe", coordinate=start, coordinate2=end, **duration)
        case actions.Drag(path=[start, end], hold_ms=0):
            yield from (use("mouse_move", coordinate=start), use("left_click_drag", coordinate=end))
        case actions.Drag() if is_touch:
            yield "hold_and_drag", {"path": action.path, "hold_ms": action.hold_ms}
        case actions.Scroll(x=x, y=y, dx=dx, dy=dy) if bool(dx) != bool(dy):
            amount = dx or -dy
            pixels = amount if abs(amount) > MAX_NOTCHES else amount / gestures.NOTCH
            yield use("hscroll" if dx else "scroll", coordinate=[x, y], pixels=pixels)
        case actions.Type():
            yield use("type", text=action.text)
        case actions.Key():
            yield use("key", keys=key_names(action.keys))
        case actions.System(button=button) if button in _BUTTONS:
            yield use("system_button", button=_BUTTONS[button])
        case actions.Wait():
            yield use("wait", time=action.seconds)
        case actions.Finish(status="infeasible", message=message):
            yield use("terminate", status="failure", **({"text": message} if message else {}))
        case actions.Finish(message=message):
            yield use("answer", text=message) if message else use("terminate", status="success")
        case actions.Pinch() | actions.ReadFile() | actions.WriteFile() | actions.AskUser():
            yield action.type, action.model_dump(exclude={"type", "screen"})
        case _:
            raise unwritable(action)
