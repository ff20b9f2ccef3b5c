"""Translates the actions of Anthropic's computer tool, whose names and arguments Inspect's tool shares."""

from pesterbox.agents import Json, gestures
from pesterbox.agents.canvas import Canvas
from pesterbox.agents.replies import Aim
from pesterbox.keys import parse_chord

MAX_REPEATS = 100
_POINTER = {"mouse_move": "move", "left_mouse_down": "pointer_down", "left_mouse_up": "pointer_up"}


def translate(name: str, given: Json, canvas: Canvas, aim: Aim) -> list[Json]:
    """Returns our actions, still in the model's coordinates. An action that only looks has none."""
    x, y = given.get("coordinate") or aim.point
    match name:
        case _ if name in gestures.CLICKS:
            button, count = gestures.CLICKS[name]
            return [{"type": "click", "x": x, "y": y, "button": button, "count": count, "modifiers": _held(given)}]
        case _ if name in _POINTER:
            return [{"type": _POINTER[name], "x": x, "y": y}]
        case "left_click_drag":
            return [gestures.drag([given.get("start_coordinate", aim.point), given["coordinate"]], _held(given))]
        case "scroll":
            across, down = gestures.direction(given["scroll_direction"])
            distance = gestures.NOTCH * int(given["scroll_amount"])
            return [gestures.scroll(x, y, across * distance, down * distance, _held(given))]
        case "type":
            return [{"type": "type", "text": given["text"]}]
        case "key":
            if not 1 <= (repeat := given.get("repeat") or 1) <= MAX_REPEATS:
                raise ValueError(f"repeat must be from 1 to {MAX_REPEATS}")
            return [{"type": "key", "keys": given["text"]}] * repeat
        case "hold_key":  # the press takes the first second
            rest = [{"type": "wait", "seconds": given["duration"] - 1}] if given["duration"] > 1 else []
            return [{"type": "key", "keys": given["text"]}, *rest]
        case "wait":
            return [{"type": "wait", "seconds": given["duration"]}]
        case "zoom":
            left, top, right, bottom = given["region"]
            if not (0 <= left < right <= canvas.width and 0 <= top < bottom <= canvas.height):
                raise ValueError(f"the region must be [x0, y0, x1, y1] within {canvas.extent}")
            return []
        case "screenshot" | "cursor_position":
            return []
    raise ValueError(f"there is no action {name!r}")


def position(aim: Aim) -> str:
    """Returns the answer to `cursor_position`."""
    return "X={},Y={}".format(*aim.point)


def _held(given: Json) -> list[str]:
    return parse_chord(given["text"]) if given.get("text") else []
