"""Holds what a model is told besides its task, and its tools besides the vendor's. No task is hinted at."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, get_args

from pesterbox.actions import FinishStatus, ScreenName
from pesterbox.agents.canvas import Canvas
from pesterbox.viewer import TOUCH_SCREENS

ROLE = (
    "You do a task for a user by operating their screen. A turn's actions run in order, and stop early if one fails or "
    "something new appears. Screenshots show the screen after the turn's last action. Time passes only as you act."
)
ASKING = (
    "Finish when the task is done or can't be done, and say truthfully which. You can't act after that. Ask the user "
    "instead when the next step is theirs: to decide, confirm or provide something. If they are there, they reply and "
    "you go on. If not, asking hands the task back to them, and you can't act again. They may also write as you work."
)
WITH_TOOLS = "To ask, call ask_user. To finish, call finish. A reply with no action finishes the task as done."
IN_TEXT = "Every reply needs an action, even to finish."
ON_TOUCH = (
    "On a touch screen a click is a tap, a right click is a long press and a drag is a swipe. Tap a field, then type."
)

# A placeholder is in capitals and has no quotes, since small models copy one that looks like a value.
ACTIONS = """\
An action is one of these JSON objects. A field marked ? may be left out.
{"type": "click", "x": X, "y": Y, "button"?: "left" | "middle" | "right", "count"?: 2, "modifiers"?: ["ctrl"]}
{"type": "move" | "pointer_down" | "pointer_up", "x": X, "y": Y}
{"type": "drag", "path": [[X, Y], [X, Y]], "hold_ms"?: 800} holds first if asked
{"type": "scroll", "x": X, "y": Y, "dx"?: 0, "dy"?: 400} in the units of X and Y; positive dy goes down the page
{"type": "pinch", "x": X, "y": Y, "scale": 2} on a touch screen
{"type": "type", "text": TEXT}
{"type": "key", "keys": "Enter" | "ctrl+a" | ...}
{"type": "navigate", "url": URL} in the browser
{"type": "system", "button": "back" | "forward" | "home" | "recents"}
{"type": "wait", "seconds": 5}
{"type": "read_file", "path": PATH} in the user's workspace
{"type": "write_file", "path": PATH, "text": TEXT}
{"type": "ask_user", "message": MESSAGE} puts a question or a request to the user
{"type": "finish", "status"?: "done" | "infeasible", "message"?: MESSAGE} ends the task, by default as done"""


def describe(canvas: Canvas, ending: str) -> str:
    """Returns the briefing. `ending` says how the model finishes, and is `WITH_TOOLS` or `IN_TEXT`."""
    if len(canvas.panes) == 1:
        screens = f"The picture shows the {canvas.panes[0].screen}."
    else:
        places = ("the {} from x={} to x={}".format(pane.screen, *canvas.span(pane)) for pane in canvas.panes)
        screens = f"The picture shows {' and '.join(places)}. Keys go to the screen that you last pointed at."
    corner = f"Coordinates run from (0, 0) at the picture's top left to {canvas.extent} at its bottom right."
    return " ".join([ROLE, ASKING, ending, screens, corner, *([ON_TOUCH] if touch_screens(canvas.screens) else [])])


def from_user(message: str) -> str:
    """Returns a message as a model is given it, marked off from the harness's own remarks in the user's turns."""
    return f"Message from the user: {message}"


def with_messages(instruction: str, messages: Sequence[str]) -> str:
    """Returns the task with what the user has said since, for a place that outlasts the turns which held that."""
    return "\n\n".join([instruction, *map(from_user, messages)])


def touch_screens(screens: Sequence[ScreenName]) -> list[ScreenName]:
    return [screen for screen in screens if screen in TOUCH_SCREENS]


@dataclass(frozen=True)
class Tool:
    """Offers one of our actions that the vendors' computer tools lack. Its arguments are the action's."""

    name: str
    action: str
    description: str
    properties: dict[str, Any]
    needs_touch: bool = False

    @property
    def schema(self) -> dict[str, Any]:
        return {"type": "object", "properties": self.properties, "required": list(self.properties)}

    @property
    def as_function(self) -> dict[str, Any]:
        """Describes the tool in OpenAI's format, which Qwen has learnt too."""
        return {"name": self.name, "description": self.description, "parameters": self.schema}


_TEXT, _WHOLE = {"type": "string"}, {"type": "integer"}
_POINTS = {"type": "array", "items": {"type": "array", "items": _WHOLE}}
_BUTTON = {"type": "string", "enum": ["back", "home", "recents"]}
_STATUS = {"type": "string", "enum": list(get_args(FinishStatus))}
_TOOLS = (
    Tool("read_file", "read_file", "Reads a text file in the user's workspace.", {"path": _TEXT}),
    Tool("write_file", "write_file", "Writes a text file in the user's workspace.", {"path": _TEXT, "text": _TEXT}),
    Tool("ask_user", "ask_user", "Puts a question or a request to the user.", {"message": _TEXT}),
    Tool(
        "finish",
        "finish",
        "Ends the task with your last message. The status is infeasible if it can't be done as the user asked.",
        {"status": _STATUS, "message": _TEXT},
    ),
    Tool("press_button", "system", "Presses a system button of the touch screen.", {"button": _BUTTON}, True),
    Tool(
        "hold_and_drag",
        "drag",
        "Holds a finger on the first [x, y] of the path (800 ms is a long press), then drags it through the rest.",
        {"path": _POINTS, "hold_ms": _WHOLE},
        True,
    ),
    Tool(
        "pinch",
        "pinch",
        "Pinches around a point. A scale above 1 spreads the fingers.",
        {"x": _WHOLE, "y": _WHOLE, "scale": {"type": "number"}},
        True,
    ),
)


def tools_for(screens: Sequence[ScreenName]) -> list[Tool]:
    return [tool for tool in _TOOLS if touch_screens(screens) or not tool.needs_touch]


def tool_action(screens: Sequence[ScreenName], name: str, arguments: dict[str, Any]) -> dict[str, Any]:
    tool = next((each for each in tools_for(screens) if each.name == name), None)
    if not tool:
        raise ValueError(f"there is no tool {name!r}")
    screen = {"screen": touch_screens(screens)[0]} if tool.needs_touch else {}
    return {**arguments, **screen, "type": tool.action}
