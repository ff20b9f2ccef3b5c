"""Works out which of the API's actions an agent's DevTools commands amount to."""

from dataclasses import dataclass
from pathlib import PurePath

from pesterbox import actions
from pesterbox.keys import MODIFIERS, UNIDENTIFIED
from pesterbox.text import made_storable
from pesterbox_server.screens.devtools import Message
from pesterbox_server.screens.keyboard import modifier_bits

MAX_TYPED_LENGTH = 10_000
MAX_CLICK_SLIP = 5
NAVIGATION = actions.Navigate(url="")
"""Its address is filled in once the page has arrived."""
_NAVIGATING = ("Page.navigate", "Page.reload", "Page.navigateToHistoryEntry")


@dataclass(frozen=True)
class Meaning:
    before: actions.Action | None = None
    """This earlier action is over, now that the command has come."""
    after: actions.Action | None = None
    """The command completes this action."""


def is_gesture(method: str, params: Message) -> bool:
    is_new_page = method == "Target.createTarget" and params.get("url") not in ("about:blank", "")
    return is_new_page or method.startswith("Input.") or method in (*_NAVIGATING, "DOM.setFileInputFiles")


def typing(text: str) -> actions.Type:
    return actions.Type(text=made_storable(text[:MAX_TYPED_LENGTH]))


class Gestures:
    """A click is over with its release, and a run of typed characters when anything else is done or read."""

    def __init__(self) -> None:
        self.under_way: actions.Type | actions.Key | None = None
        self._pressed_at = self._clicked_at = (0, 0)
        self._clicks = 0

    def end(self) -> actions.Action | None:
        """Ends the typing or the key press that is under way, and returns it."""
        ended, self.under_way = self.under_way, None
        return ended

    def may_break_line(self, params: Message) -> bool:
        """Returns whether the command is an Enter in a run of typing. In a text area, that is part of the text."""
        return isinstance(self.under_way, actions.Type) and params.get("key") == "Enter" and not params.get("modifiers")

    def read(self, method: str, params: Message, *, breaks_line: bool = False) -> Meaning:
        """Raises KeyError, TypeError or ValueError if the parameters are not those of the method."""
        if breaks_line:
            return self._type("\n" if params.get("text") else "")
        if method == "Input.insertText":
            return self._type(params["text"])
        if method == "Input.dispatchKeyEvent":
            return self._key(params)
        action = self._other(method, params)
        if action and not isinstance(action, actions.Click):
            self._clicks = 0
        return Meaning(self.end(), action)

    def _other(self, method: str, params: Message) -> actions.Action | None:
        match method, params.get("type"):
            case "Input.dispatchMouseEvent", "mousePressed":
                self._pressed_at = _point(params)
            case "Input.dispatchTouchEvent", "touchStart":
                self._pressed_at = _point(params["touchPoints"][0])
            case "Input.dispatchMouseEvent", "mouseReleased":
                return self._release(params)
            case "Input.dispatchTouchEvent", "touchEnd":
                return actions.Click(x=self._pressed_at[0], y=self._pressed_at[1])
            case "Input.dispatchMouseEvent", "mouseWheel":
                return actions.Scroll(x=params["x"], y=params["y"], dx=params["deltaX"], dy=params["deltaY"])
            case "Input.synthesizeScrollGesture", _:
                dx, dy = (-params.get(name, 0) for name in ("xDistance", "yDistance"))
                return actions.Scroll(x=params["x"], y=params["y"], dx=dx, dy=dy)
            case "Input.synthesizeTapGesture", _:
                return actions.Click(x=params["x"], y=params["y"])
            case "DOM.setFileInputFiles", _:
                return typing(", ".join(PurePath(each).name for each in params["files"]))
            case _ if not method.startswith("Input."):
                return NAVIGATION
        return None

    def _release(self, params: Message) -> actions.Action | None:
        (x, y), count = _point(params), params.get("clickCount", 1)
        if max(abs(x - self._pressed_at[0]), abs(y - self._pressed_at[1])) > MAX_CLICK_SLIP:
            return actions.Drag(path=[self._pressed_at, (x, y)])
        is_repeat = (x, y) == self._clicked_at and 1 < count == self._clicks + 1 <= 3
        self._clicked_at, self._clicks = (x, y), count
        button = params.get("button") if params.get("button") in ("middle", "right") else "left"
        return None if is_repeat else actions.Click(x=x, y=y, button=button, count=min(max(count, 1), 3))

    def _type(self, text: str) -> Meaning:
        before = self.end() if isinstance(self.under_way, actions.Key) else None
        self.under_way = typing(getattr(self.under_way, "text", "") + text)
        return Meaning(before)

    def _key(self, params: Message) -> Meaning:
        key, text, is_pressing = params.get("key", ""), params.get("text", ""), isinstance(self.under_way, actions.Key)
        held = [name for name in MODIFIERS if params.get("modifiers", 0) & modifier_bits([name])]
        if key in MODIFIERS or (params["type"] == "char" and is_pressing):
            return Meaning()
        if params["type"] == "keyUp":
            return Meaning(after=self.end() if is_pressing else None)
        if len(key or text) == 1 and (key or text).isprintable() and set(held) <= {"Shift"}:
            return self._type(text)
        before, self.under_way = self.end(), _chord([*held, "Enter" if text == "\r" else key])
        return Meaning(before)


def _point(params: Message) -> tuple[int, int]:
    spot = actions.Move(x=params["x"], y=params["y"])
    return spot.x, spot.y


def _chord(keys: list[str]) -> actions.Key:
    try:
        return actions.Key(keys="+".join(keys))
    except ValueError:
        return actions.Key(keys=UNIDENTIFIED)
