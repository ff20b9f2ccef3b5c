"""Reads and writes the `Thought: ...` and `Action: click(start_box='(200,440)')` of UI-TARS 1 and 1.5."""

import re
from collections.abc import Sequence

from pesterbox import actions
from pesterbox.agents import Json, gestures
from pesterbox.agents.syntaxes import Syntax, View
from pesterbox.agents.syntaxes.common import NO_LAUNCHER, QWEN_PATCH_SIZE, as_keystrokes, key_names, unwritable
from pesterbox.user import LONG_PRESS_MS

WAIT_SECONDS = 5

_FROM, _TO = "start_box='<|box_start|>(x1,y1)<|box_end|>'", "end_box='<|box_start|>(x2,y2)<|box_end|>'"
_ANYWHERE = f"""\
click({_FROM})
drag({_FROM}, {_TO}) # For a flick, add time='0.1'.
scroll({_FROM}, direction='down or up or right or left') # Reveals that side. It may have distance='300'.
type(content='') # Escape \\', \\" and \\n as Python does. A final \\n presses Enter.
hotkey(key='ctrl c') # Keys are in lower case, with spaces between them."""
_WITH_MOUSE = f"""\
left_double({_FROM})
right_single({_FROM})
hover({_FROM})"""
_WITH_TOUCH = f"""\
long_press({_FROM})
hold_and_drag({_FROM}, {_TO}) # A long press that goes on into a drag.
pinch({_FROM}, scale='2') # A scale above 1 spreads the fingers.
press_home()
press_back()
press_recents()"""
_WITHOUT_A_SCREEN = f"""\
wait() # Lets {WAIT_SECONDS} s pass. For another length, write wait(time='2').
read_file(path='') # Reads a text file in the user's workspace.
write_file(path='', content='')
call_user(content='') # Asks the user.
finished(content='') # If the task can't be done as asked, write finished(content='', status='infeasible')."""

_CLICKS: dict[str, Json] = {
    "click": {},
    "left_single": {},
    "left_double": {"count": 2},
    "right_single": {"button": "right"},
    "long_press": {"hold_ms": LONG_PRESS_MS},
}
_ACTION = re.compile(r"Action:[\s`]*(?=\w+\()|\A\s*(?=\w+\()")
_NAME = re.compile(r"\s*(\w+)\(\s*")
# The models often leave a quote in the text unescaped, so only one before another argument or the call's end closes it.
_CALL_END = re.compile(r"\s*(?:\)(?=[ \t`.]*(?:\r?\n|\Z|\[EOS\]|#))|\Z)")
_ARGUMENT = re.compile(
    r"""(\w+)\s*=\s*(?:(['"])((?:\\.|[^\\])*?)\2|([\[(][^\])]*[\])]|[\d.]+))"""
    rf"(?:\s*,\s*(?=\w+\s*=)|(?={_CALL_END.pattern}))",
    re.DOTALL,
)
_ESCAPES = {"n": "\n", "t": "\t", "'": "'", '"': '"', "\\": "\\"}


class UiTars(Syntax):
    patch_size = QWEN_PATCH_SIZE

    def prompt(self, instruction: str, view: View) -> str:
        space = [_ANYWHERE, _WITH_MOUSE * view.has_mouse, _WITH_TOUCH * view.has_touch, _WITHOUT_A_SCREEN]
        sections = [
            f"You are a GUI agent. {view.briefing}",
            "## Output Format\n```\nThought: ...\nAction: ...\n```",
            "\n".join(["## Action Space", *filter(None, space)]),
            "## Note\n- In `Thought`, plan briefly in English, and end by naming your next action and its target.",
            f"## User Instruction\n{instruction}",
        ]
        return "\n\n".join(sections)

    def parse(self, reply: str, view: View) -> list[Json]:
        """Takes the calls after the last `Action:`, as the publisher's parser does."""
        calls: list[tuple[str, Json]] = []
        position, thought = 0, ""
        while marker := _ACTION.search(reply, position):
            thought = reply[position : marker.start()].strip().removeprefix("Thought:").strip()
            calls, position = _calls_at(reply, marker.end())
        return [_action(name, given, thought, view) for name, given in calls]

    def write(self, thought: str, listed: Sequence[actions.Action], view: View) -> str:
        calls = (_written(action, view) for action in as_keystrokes(listed, has_touch=view.has_touch))
        return f"Thought: {thought}\nAction: " + "\n\n".join(calls)

    def thought_in(self, reply: str) -> str:
        return _ACTION.split(reply)[0].strip().removeprefix("Thought:").strip()

    def recall(self, reply: str) -> str:
        """Restores the special tokens that the model wrote around each point, which servers strip from a reply."""
        return re.sub(r"(_box=')(\([\d, ]+\))'", r"\1<|box_start|>\2<|box_end|>'", reply)


def _calls_at(reply: str, position: int) -> tuple[list[tuple[str, Json]], int]:
    calls = []
    while name := _NAME.match(reply, position):
        given, position = {}, name.end()
        while argument := _ARGUMENT.match(reply, position):
            given[argument[1]] = re.sub(
                r"\\(.)", lambda it: _ESCAPES.get(it[1], it[0]), argument[3] or argument[4] or ""
            )
            position = argument.end()
        if not (end := _CALL_END.match(reply, position)):
            raise ValueError(f"the call of {name[1]} can't be read; write it as {name[1]}(argument='value')")
        calls.append((name[1], given))
        position = end.end()
    return calls, position


def _action(name: str, given: Json, thought: str, view: View) -> Json:
    start = next((_point(given[key]) for key in ("start_box", "start_point", "point") if key in given), None)
    end = next((_point(given[key]) for key in ("end_box", "end_point") if key in given), None)
    if not start and (name in _CLICKS or name in ("hover", "pinch", "drag", "select", "hold_and_drag")):
        raise KeyError("start_box")
    x, y = start or view.pointer
    match name:
        case _ if name in _CLICKS:
            return {"type": "click", "x": x, "y": y, **_CLICKS[name]}
        case "hover":
            return {"type": "move", "x": x, "y": y}
        case "scroll" if not end:
            across, down = gestures.direction(given["direction"].strip().lower())
            distance = round(float(given.get("distance") or _usual_distance(view, is_sideways=bool(across))))
            return gestures.scroll(x, y, across * distance, down * distance, [])
        case "drag" | "select" | "hold_and_drag" | "scroll":  # on a phone, UI-TARS 1 scrolls between two points
            if not end:
                raise KeyError("end_box")
            duration = {"duration_ms": round(1000 * float(given["time"]))} if "time" in given else {}
            held = LONG_PRESS_MS * (name == "hold_and_drag")
            return {"type": "drag", "path": [(x, y), end], "hold_ms": held, **duration}
        case "pinch":
            return {"type": "pinch", "x": x, "y": y, "scale": given["scale"]}
        case "type":
            return {"type": "type", "text": given["content"]}
        case "hotkey" | "press":
            keys = re.sub(r"(?i)\b(page|arrow) (?=up|down|left|right)", r"\1", given.get("hotkey") or given["key"])
            return {"type": "key", "keys": "+".join(re.sub(r" \+ (?=\S)", " ", keys).split())}
        case "press_enter":
            return {"type": "key", "keys": "Enter"}
        case "press_home" | "press_back" | "press_recents":
            return view.press(name.removeprefix("press_"))
        case "wait":
            return {"type": "wait", "seconds": given.get("time") or WAIT_SECONDS}
        case "read_file":
            return {"type": "read_file", "path": given["path"]}
        case "write_file":
            return {"type": "write_file", "path": given["path"], "text": given["content"]}
        case "call_user":
            return {"type": "ask_user", "message": given.get("content") or thought}
        case "finished":
            status = given.get("status") or "done"
            return {"type": "finish", "status": status, "message": given.get("content") or thought or None}
    raise ValueError(NO_LAUNCHER if name == "open_app" else f"there is no action {name!r}")


def _usual_distance(view: View, *, is_sideways: bool) -> int:
    return (view.width if is_sideways else view.height) // 2


def _point(text: str) -> tuple[float, float]:
    match [float(each) for each in re.findall(r"-?\d+(?:\.\d+)?", text)]:
        case [x, y]:
            return x, y
        case [left, top, right, bottom]:
            return (left + right) / 2, (top + bottom) / 2
    raise ValueError(f"{text!r} is not a point, such as '(200,440)'")


def _written(action: actions.Action, view: View) -> str:
    at = {"start_box": f"({action.x},{action.y})"} if isinstance(action, actions.PointAction) else {}
    match action:
        case actions.Click(button="left", count=1, modifiers=[]):
            return _call("long_press" if action.hold_ms else "click", **at)
        case actions.Click(button="left", count=2, modifiers=[]):
            return _call("left_double", **at)
        case actions.Click(button="right", count=1, modifiers=[]):
            return _call("right_single" if view.has_mouse else "long_press", **at)
        case actions.Move():
            return _call("hover", **at)
        case actions.Drag(path=[(x1, y1), (x2, y2)]):
            name = "hold_and_drag" if action.hold_ms else "drag"
            duration = {} if action.duration_ms is None else {"time": f"{action.duration_ms / 1000:g}"}
            return _call(name, start_box=f"({x1},{y1})", end_box=f"({x2},{y2})", **duration)
        case actions.Scroll(dx=dx, dy=dy) if bool(dx) != bool(dy):
            side = ("down" if dy > 0 else "up") if dy else ("right" if dx > 0 else "left")
            is_usual = abs(dx + dy) == _usual_distance(view, is_sideways=bool(dx))
            return _call("scroll", **at, direction=side, **({} if is_usual else {"distance": str(abs(dx + dy))}))
        case actions.Pinch():
            return _call("pinch", **at, scale=f"{action.scale:g}")
        case actions.Type():
            return _call("type", content=action.text)
        case actions.Key():
            return _call("hotkey", key=" ".join("plus" if key == "+" else key for key in key_names(action.keys)))
        case actions.System(button="home" | "back" | "recents"):
            return _call(f"press_{action.button}")
        case actions.Wait():
            return _call("wait") if action.seconds == WAIT_SECONDS else _call("wait", time=f"{action.seconds:g}")
        case actions.ReadFile():
            return _call("read_file", path=action.path)
        case actions.WriteFile():
            return _call("write_file", path=action.path, content=action.text)
        case actions.AskUser():
            return _call("call_user", content=action.message)
        case actions.Finish(status="done"):
            return _call("finished", content=action.message or "")
        case actions.Finish():
            return _call("finished", content=action.message or "", status=action.status)
    raise unwritable(action)


def _call(name: str, **arguments: str) -> str:
    escapes = str.maketrans({"\\": "\\\\", "'": "\\'", "\n": "\\n"})
    return "{}({})".format(name, ", ".join(f"{key}='{value.translate(escapes)}'" for key, value in arguments.items()))
