"""The mouse and the keyboard of an `XServer`."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from Xlib import XK, X

from pesterbox.actions import Click, Drag, Point
from screens.geometry import spots_along
from screens.xserver import XServer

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
            if has_key(character):
                self.press([character])
            else:
                self._type_on_spare_key(character)
        self.press(caps_lock)

    def _keycodes(self, key: str) -> list[int]:
        name = _KEYSYM_NAMES.get(key, key.removeprefix("Arrow"))
        keysym = ord(name) if len(name) == 1 else XK.string_to_keysym(name)
        # The lowest keycode, so that `<` is the shifted comma and `(` the shifted 9, as on a US keyboard.
        code, level = min(pair for pair in self._display.keysym_to_keycodes(keysym) if pair[1] < 2)
        return [*self._keycodes("Shift"), code] if level else [code]

    def _type_on_spare_key(self, character: str) -> None:
        code = self._display.display.info.min_keycode
        self._display.change_keyboard_mapping(code, [(0x1000000 + ord(character),) * 2])
        self._server.sync()
        self._server.send(X.KeyPress, code)
        self._server.send(X.KeyRelease, code)
        self._server.sync()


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
