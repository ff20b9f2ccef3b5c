"""Translates a call of Inspect's computer tool, or of a tool beside it, into our actions."""

from pesterbox.agents import Json, briefing, computer_actions
from pesterbox.agents.canvas import Canvas
from pesterbox.agents.replies import Aim, Call

COMPUTER = "computer"


def split(tool: str, arguments: Json) -> list[Call]:
    """Returns a call for each action, since OpenAI's models send a list of them."""
    given = {name: value for name, value in arguments.items() if value is not None}
    if tool != COMPUTER:
        return [Call("", tool, given, is_native=False)]
    return [Call("", str(each.get("action")), each) for each in given.get("actions") or [given]]


def translate(canvas: Canvas, call: Call, aim: Aim) -> list[Json]:
    given = call.arguments
    if not call.is_native:
        return [briefing.tool_action(canvas.screens, call.name, given)]
    match given["action"]:
        case "back_click" | "forward_click":
            return [{"type": "system", "button": call.name.removesuffix("_click")}]
        case "navigate":
            return [{"type": "navigate", "url": given["text"], **_browser(canvas)}]
        case "open_web_browser":  # Gemini starts with this, and a task's browser is already open
            return []
        case "type":
            return _typing(given)
        case "cursor_position":
            call.outcome = computer_actions.position(aim)
    return computer_actions.translate(call.name, given, canvas, aim)


def _browser(canvas: Canvas) -> Json:
    return {"screen": "browser"} if "browser" in canvas.screens else {}


def _typing(given: Json) -> list[Json]:
    text, clears = given["text"], given.get("clear_before_typing")
    listed: list[Json] = []
    if clears or given.get("coordinate"):
        x, y = given["coordinate"]
        listed.append({"type": "click", "x": x, "y": y})
    if clears:  # Inspect's triple click would be three taps on a phone
        listed += [{"type": "key", "keys": "ctrl+a"}, *[{"type": "key", "keys": "Backspace"}] * (not text)]
    return [*listed, {"type": "type", "text": text + "\n" * bool(given.get("press_enter"))}]
