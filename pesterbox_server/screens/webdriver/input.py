"""Turns DevTools' mouse and key events into WebDriver's actions."""

import math
import time
from collections.abc import Callable
from itertools import count

from selenium.webdriver import Keys

from pesterbox.keys import MODIFIERS
from pesterbox_server.screens.devtools import Message
from pesterbox_server.screens.keyboard import modifier_bits
from pesterbox_server.screens.xinput import DOUBLE_CLICK_PIXELS

DOUBLE_CLICK_SECONDS = 0.7
"""This is a little longer than either browser allows between the clicks of a double click."""
_wheels = count()
_BUTTONS = {"left": 0, "middle": 1, "right": 2}
_KEYS: dict[str, str] = {
    **{name: getattr(Keys, name.upper()) for name in (*MODIFIERS, "Backspace", "Tab", "Escape", "Delete", "Insert")},
    **{f"Arrow{side}": getattr(Keys, side.upper()) for side in ("Up", "Down", "Left", "Right")},
    **{f"F{number}": getattr(Keys, f"F{number}") for number in range(1, 13)},
    **{"Enter": Keys.RETURN, "Home": Keys.HOME, "End": Keys.END, "PageUp": Keys.PAGE_UP, "PageDown": Keys.PAGE_DOWN},
}


class Actions:
    """Gathers a page's input, which is sent all at once so that the clicks of a double click come close together."""

    def __init__(self) -> None:
        self._ticks: list[tuple[str, Message]] = []
        self._last_press = (-math.inf, -math.inf)
        self._last_sent = -math.inf

    def add_key(self, event: Message) -> None:
        """Adds a key, unless WebDriver has no name for it."""
        key = event["key"]
        if value := key if len(key) == 1 else _KEYS.get(key):
            self._ticks.append(("key", {"type": event["type"], "value": value}))

    def add_mouse(self, event: Message, size: tuple[int, int]) -> None:
        x, y = (min(max(int(event[axis]), 0), length - 1) for axis, length in zip("xy", size, strict=True))
        held = [_KEYS[name] for name in MODIFIERS if modifier_bits([name]) & event.get("modifiers", 0)]
        match event["type"]:
            case "mouseMoved":
                self._move(x, y)
            case "mousePressed":
                if event["clickCount"] == 1 and math.dist((x, y), self._last_press) <= DOUBLE_CLICK_PIXELS:
                    self._wait_out_double_click()
                self._last_press = x, y
                self._ticks += [("key", {"type": "keyDown", "value": key}) for key in held]
                self._ticks.append(("pointer", {"type": "pointerDown", "button": _BUTTONS[event["button"]]}))
            case "mouseReleased":
                self._ticks.append(("pointer", {"type": "pointerUp", "button": _BUTTONS[event["button"]]}))
                self._ticks += [("key", {"type": "keyUp", "value": key}) for key in held]
            case "mouseWheel":
                turn = {"deltaX": int(event["deltaX"]), "deltaY": int(event["deltaY"])}
                self._ticks.append(("wheel", {"type": "scroll", "x": x, "y": y, "duration": 0, **turn}))

    def send(self, perform: Callable[[list[Message]], object]) -> None:
        """Gives `perform` what has been gathered, if anything has, as a list of actions for each source."""
        ticks, self._ticks = self._ticks, []
        if not ticks:
            return
        # WebKit's driver takes a wheel's last turn away from its next, so each turn gets a new wheel.
        sources = {"key": "keyboard", "pointer": "mouse", "wheel": f"wheel {next(_wheels)}"}
        perform(
            [
                {"type": kind, "id": name, "actions": [each if of == kind else {"type": "pause"} for of, each in ticks]}
                for kind, name in sources.items()
                if kind in dict(ticks)
            ]
        )
        if "pointer" in dict(ticks):
            self._last_sent = time.monotonic()

    def _wait_out_double_click(self) -> None:
        if (seconds := self._last_sent + DOUBLE_CLICK_SECONDS - time.monotonic()) > 0:
            self._ticks.append(("pointer", {"type": "pause", "duration": math.ceil(seconds * 1000)}))

    def _move(self, x: int, y: int) -> None:
        self._ticks.append(("pointer", {"type": "pointerMove", "x": x, "y": y, "duration": 0}))
