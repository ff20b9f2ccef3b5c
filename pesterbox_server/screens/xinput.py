"""Works the mouse and the keyboard of an `XServer`."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from Xlib import XK, X

from pesterbox.actions import Click, Drag, Point
from pesterbox_server.screens.geometry import spots_along
from pesterbox_server.screens.xserver import XServer

BUTTONS = {"left": 1, "middle": 2, "right": 3}
WHEEL_NOTCH = 120
DOUBLE_CLICK_SECONDS = 0.55
DOUBLE_CLICK_PIXELS = 5
DRAG_STEPS = 8

_KEYSYM_NAMES = {
    "Control": "Control_L",
    "Shift": "Shift_L",
    "Alt": "Alt_L",
    "Meta": "Super_L",
    "Enter": "Return",
    "Backspace": "BackSpace",
    "PageUp": "Prior",
    "PageDown": "Next",
    "CapsLock": "Caps_Lock",
    "ContextMenu": "Menu",
    "\n": "Return",
    "\t": "Tab",
    **{f"Arrow{side}": side for side in ("Up", "Down", "Left", "Right")},
    **{key: key for key in ("Escape", "Tab", "Delete", "Insert", "Home", "End", *(f"F{n}" for n in range(1, 13)))},
}


class Keyboard:
    def __init__(self, server: XServer) -> None:
        self._server = server
        self._display = server.display
        self._display.change_keyboard_control(auto_repeat_mode=X.AutoRepeatModeOff)

    @contextmanager
    def holding(self, keys: Sequence[str]) -> Iterator[None]:
        codes = list(dict.fromkeys(code for key in keys for code in self._keycodes(key)))
        for code in codes:
            self._server.send(X.KeyPress, code)
        yield
        for code in reversed(codes):
            self._server.send(X.KeyRelease, code)

    def press(self, keys: Sequence[str]) -> None:
        with self.holding(keys):
            pass

    def type(self, text: str) -> None:
        is_locked = self._display.screen().root.query_pointer().mask & X.LockMask
        caps_lock = ["CapsLock"] if is_locked else []
        self.press(caps_lock)
        for character in text:
            self.press([character])
        self.press(caps_lock)

    def _keycodes(self, key: str) -> list[int]:
        """Returns a key's codes. A key that no page or browser acts on, such as `Power`, has none and is not sent."""
        if len(key) == 1 and not has_key(key):
            return [self._spare_key_for(key)]
        if len(key) > 1 and key not in _KEYSYM_NAMES:
            return []
        keysym = XK.string_to_keysym(_KEYSYM_NAMES[key]) if key in _KEYSYM_NAMES else ord(key)
        # The lowest keycode, so that `<` is the shifted comma and `(` the shifted 9, as on a US keyboard.
        code, level = min(pair for pair in self._display.keysym_to_keycodes(keysym) if pair[1] < 2)
        return [*self._keycodes("Shift"), code] if level else [code]

    def _spare_key_for(self, character: str) -> int:
        code: int = self._display.display.info.min_keycode
        self._server.sync()  # so that Chromium has read the key's last meaning
        self._display.change_keyboard_mapping(code, [(0x1000000 + ord(character),) * 2])
        self._server.sync()
        return code


def has_key(character: str) -> bool:
    return " " <= character <= "~" or character in "\n\t"


class Mouse:
    def __init__(self, server: XServer, keyboard: Keyboard) -> None:
        self._server = server
        self._keyboard = keyboard
        self._position: Point = (0, 0)
        self._last_press: tuple[Point, float] = ((0, 0), 0)

    def move(self, x: int, y: int) -> None:
        self._position = (x, y)
        self._server.send(X.MotionNotify, x=x, y=y)

    def down(self, x: int, y: int) -> None:
        self._approach(x, y)
        self._server.send(X.ButtonPress, BUTTONS["left"])

    def up(self, x: int, y: int) -> None:
        self.move(x, y)
        self._server.sync()
        self._server.send(X.ButtonRelease, BUTTONS["left"])

    def click(self, click: Click) -> None:
        self._approach(click.x, click.y)
        with self._keyboard.holding(click.modifiers):
            for repeat in range(click.count):
                if repeat:  # Chromium takes two presses in one millisecond for the same press
                    self._server.display.sync()
                    time.sleep(0.002)
                self._server.send(X.ButtonPress, BUTTONS[click.button])
                time.sleep(click.hold_ms / 1000)
                self._server.send(X.ButtonRelease, BUTTONS[click.button])
        self._last_press = (self._position, time.monotonic())

    def drag(self, drag: Drag) -> None:
        self.down(*drag.path[0])
        time.sleep(drag.hold_ms / 1000)
        for x, y in (spots := spots_along(drag.path, DRAG_STEPS)):
            self.move(int(x), int(y))
            self._server.sync()
            time.sleep((drag.duration_ms or 0) / 1000 / len(spots))
        self.up(*drag.path[-1])

    def turn_wheel(self, dx: int, dy: int) -> None:
        for distance, button in ((dy, 4 + (dy > 0)), (dx, 6 + (dx > 0))):
            for _ in range(-(-abs(distance) // WHEEL_NOTCH)):
                self._server.send(X.ButtonPress, button)
                self._server.send(X.ButtonRelease, button)

    def _approach(self, x: int, y: int) -> None:
        # Chromium counts clicks on the host's clock, and two separate ones must never make a double click.
        (last_x, last_y), pressed_at = self._last_press
        if max(abs(x - last_x), abs(y - last_y)) <= DOUBLE_CLICK_PIXELS:
            time.sleep(max(0, pressed_at + DOUBLE_CLICK_SECONDS - time.monotonic()))
        self.move(x, y)
        self._server.before_press()
        self._server.sync()
        self._last_press = (self._position, time.monotonic())
