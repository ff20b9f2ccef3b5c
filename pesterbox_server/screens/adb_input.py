"""Turns actions into commands of Android's `input`, which has one finger and only the keys of a US keyboard."""

import re
from itertools import pairwise
from math import dist
from string import ascii_lowercase, digits

from device_bridge.android.adb import Command
from pesterbox import actions
from pesterbox.keys import parse_chord
from pesterbox_server.screens.geometry import spots_along
from pesterbox_server.screens.touch import LONG_PRESS_MS, REST_MS

_DRAG_PIXELS_PER_SECOND = 800

_BUTTONS = {"back": "BACK", "home": "HOME", "recents": "APP_SWITCH"}
_KEYS = {
    "Control": "CTRL_LEFT",
    "Shift": "SHIFT_LEFT",
    "Alt": "ALT_LEFT",
    "Meta": "META_LEFT",
    "Backspace": "DEL",
    "Delete": "FORWARD_DEL",
    "Home": "MOVE_HOME",
    "End": "MOVE_END",
    "PageUp": "PAGE_UP",
    "PageDown": "PAGE_DOWN",
    "CapsLock": "CAPS_LOCK",
    "ContextMenu": "MENU",
    **{"GoBack": "BACK", "GoHome": "HOME", "AppSwitch": "APP_SWITCH"},
    **{f"AudioVolume{way}": f"VOLUME_{way.upper()}" for way in ("Up", "Down", "Mute")},
    **{key: key.upper() for key in ("Enter", "Escape", "Tab", "Insert", *(f"F{n}" for n in range(1, 13)))},
    **{key: key.upper() for key in ascii_lowercase + digits},
    **{f"Arrow{side}": f"DPAD_{side.upper()}" for side in ("Up", "Down", "Left", "Right")},
    **{" ": "SPACE", "+": "PLUS", "-": "MINUS", "=": "EQUALS", ",": "COMMA", ".": "PERIOD", "/": "SLASH"},
    **{"\\": "BACKSLASH", ";": "SEMICOLON", "'": "APOSTROPHE", "`": "GRAVE", "[": "LEFT_BRACKET", "]": "RIGHT_BRACKET"},
}


def refusal(action: actions.ScreenAction) -> tuple[str, str] | None:
    match action:
        case actions.Pinch():
            return "type", "adb has only one finger; a double tap enlarges picture-in-picture"
        case actions.Navigate():
            return "type", "a real device has no address bar of ours; open its browser"
        case actions.System(button="forward"):
            return "button", "Android has no forward button"
        case actions.Click(modifiers=[_, *_]):
            return "modifiers", "adb can't hold a key during a tap"
        case actions.Type(text=text) if other := re.search(r"[^ -~\t\n]", text):
            return "text", f"adb can type only ASCII, and not {other[0]!r}"
        case actions.Key(keys=keys) if not _is_typed(chord := parse_chord(keys)):
            if unknown := [key for key in chord if key not in _KEYS]:
                return "keys", f"adb has no key {unknown[0]!r}{' for a chord' * (len(chord) > 1)}"
    return None


def commands(action: actions.ScreenAction, size: tuple[int, int]) -> list[Command]:
    match action:
        case actions.Click(x=x, y=y) if action.hold_ms or action.button == "right":
            return [["input", "swipe", x, y, x, y, action.hold_ms or LONG_PRESS_MS]]
        case actions.Click(x=x, y=y):
            return [["input", "tap", x, y]] * action.count
        case actions.PointerDown() | actions.Move() | actions.PointerUp():
            return [_touch(action.type.removeprefix("pointer_").upper(), (action.x, action.y))]
        case actions.Drag(path=[start, end], hold_ms=0) if action.duration_ms is not None:
            return [["input", "swipe", *start, *end, action.duration_ms]]
        case actions.Drag():
            return _drag(action.path, action.hold_ms, action.duration_ms)
        case actions.Scroll(x=x, y=y):
            end = min(max(x - action.dx, 0), size[0] - 1), min(max(y - action.dy, 0), size[1] - 1)
            return _drag([(x, y), end]) if end != (x, y) else []
        case actions.Type():
            return _typing(action.text)
        case actions.Key():
            return _chord(parse_chord(action.keys))
        case actions.System():
            return [["input", "keyevent", f"KEYCODE_{_BUTTONS[action.button]}"]]
    raise ValueError(f"{action!r} should have been refused.")


def _touch(phase: str, point: tuple[int, int]) -> Command:
    return ["input", "motionevent", phase, *point]


def _drag(path: list[tuple[int, int]], hold_ms: int = 0, duration_ms: int | None = None) -> list[Command]:
    """Drags in a few moves a stretch, since a list begins to scroll only at the first move."""
    length = sum(dist(*stretch) for stretch in pairwise(path))
    seconds = length / _DRAG_PIXELS_PER_SECOND if duration_ms is None else duration_ms / 1000
    points = [(round(x), round(y)) for x, y in spots_along(path, 8)]
    moves = [each for point in points for each in (_touch("MOVE", point), ["sleep", f"{seconds / len(points):.3f}"])]
    rest: list[Command] = [["sleep", REST_MS / 1000]] if duration_ms is None else []
    return [_touch("DOWN", path[0]), ["sleep", hold_ms / 1000], *moves, *rest, _touch("UP", path[-1])]


def _typing(text: str) -> list[Command]:
    """Types text in pieces that end at each percent sign, since `input text` reads %s as a space."""
    keys = {"\n": "KEYCODE_ENTER", "\t": "KEYCODE_TAB"}
    pieces = re.findall(r"[\n\t]|[^\n\t%]{1,200}%?|%", text)
    return [["input", "keyevent", keys[each]] if each in keys else ["input", "text", each] for each in pieces]


def _is_typed(keys: list[str]) -> bool:
    return len(keys) == 1 and len(keys[0]) == 1 and keys[0].isascii()


def _chord(keys: list[str]) -> list[Command]:
    if _is_typed(keys):
        return _typing(keys[0])
    codes = [f"KEYCODE_{_KEYS[key]}" for key in keys]
    return [["input", "keyevent" if len(codes) == 1 else "keycombination", *codes]]
