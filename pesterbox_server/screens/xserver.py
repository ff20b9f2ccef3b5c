"""Connects to a private X server, with just enough of a window manager for Chromium.

Its methods block, so `BrowserWindow` calls them on a thread of their own.
"""

import select
import time
from contextlib import suppress
from typing import Any

import mss
from PIL import Image, ImageGrab
from Xlib import X
from Xlib.display import Display
from Xlib.error import ConnectionClosedError, XError
from Xlib.ext import xtest
from Xlib.protocol.event import ClientMessage
from Xlib.xobject.drawable import Window

from pesterbox_server.screens.geometry import Box
from pesterbox_server.screens.title_bars import TitleBar

PING_TIMEOUT = 10


class XServer:
    def __init__(self, name: str) -> None:
        self.display = Display(name)
        self.display.set_error_handler(lambda *_: None)  # a window can vanish at any moment
        self._root: Window = self.display.screen().root
        self._root.change_attributes(event_mask=X.SubstructureNotifyMask)
        self._name = name
        self._grabber: mss.MSS | None = None
        with suppress(mss.ScreenShotError):  # it needs the system's XCB libraries, which conda's Xvfb does not bring
            self._grabber = mss.MSS(display=name)
        self._known: list[Window] = []
        self._unplaced: list[Window] = []
        self._title_bars: dict[Window, TitleBar] = {}
        self._focused: Window | None = None
        self._pings = 0

    def send(self, event: int, detail: int = 0, x: int = 0, y: int = 0) -> None:
        xtest.fake_input(self.display, event, detail, x=x, y=y)
        self.display.flush()

    def grab(self) -> Image.Image:
        if not self._grabber:
            return ImageGrab.grab(xdisplay=self._name)  # slower, but Pillow has an XCB of its own
        shot = self._grabber.grab(self._grabber.monitors[0])
        return Image.frombuffer("RGB", shot.size, shot.raw, "raw", "BGRX", 0, 1)

    def sync(self) -> None:
        """Returns once Chromium has read all the input so far. Gives a window that has just opened the focus."""
        self._ping()
        windows = self.windows()
        opened = [window for window in windows if window not in self._known]
        self._known = windows
        self._place(opened)
        if windows and (opened or self._focused not in windows):
            self._focus((opened or windows)[-1])

    def before_press(self) -> None:
        """Focuses the window under the pointer.

        Nothing is raised: with no task bar, a pop-up that went behind the main window would be lost.
        """
        window = self._root.query_pointer().child
        for bar in self._title_bars.values():
            if bar.window == window:
                bar.press()
        if window in self._known and window != self._focused:
            self._focus(window)

    def is_pointer_on_menu(self) -> bool:
        return self._root.query_pointer().child not in self._known

    def windows(self) -> list[Window]:
        """Lists the windows from the bottom up, without menus, bubbles and tooltips."""
        return [window for window in self._root.query_tree().children if _is_showing(window)]

    def top_menu(self) -> Box | None:
        """Returns the place of the menu or list that is on top, if one is open."""
        for window in reversed(self._root.query_tree().children):
            with suppress(XError):
                attributes, place = window.get_attributes(), window.get_geometry()
                if attributes.map_state == X.IsViewable and attributes.override_redirect:
                    return place.x, place.y, place.width, place.height
        return None

    def is_alive(self) -> bool:
        try:
            self.display.sync()
        except ConnectionClosedError:
            return False
        return True

    def close(self) -> None:
        if self._grabber:
            self._grabber.close()
        self.display.close()

    def _place(self, opened: list[Window]) -> None:
        """Gives a pop-up a title bar, and makes a browser window fill the screen, since nothing can move it later."""
        for popup in self._title_bars.keys() - self._known:
            self._title_bars.pop(popup).window.destroy()
        self._unplaced += opened
        if self._unplaced and not self._root.query_pointer().mask & X.Button1Mask:  # a torn-off tab follows the pointer
            screen = self.display.screen()
            while self._unplaced:
                window = self._unplaced.pop()
                with suppress(XError):
                    role = window.get_full_text_property(self.display.get_atom("WM_WINDOW_ROLE"))
                    if role == "pop-up":
                        self._title_bars[window] = TitleBar(self.display, window)
                    elif role == "browser":
                        window.configure(x=0, y=0, width=screen.width_in_pixels, height=screen.height_in_pixels)
            self._ping()
        self.display.flush()

    def _focus(self, window: Window) -> None:
        self._focused = window
        window.set_input_focus(X.RevertToPointerRoot, X.CurrentTime)
        self._ping()

    def _ping(self) -> None:
        # Chromium answers a window manager's ping in turn, after the events that came before it.
        if not (windows := self.windows()):
            return
        self._pings += 1
        protocols, ping = self.display.get_atom("WM_PROTOCOLS"), self.display.get_atom("_NET_WM_PING")
        target, data = windows[0], [ping, self._pings, windows[0].id, 0, 0]
        target.send_event(ClientMessage(window=target, client_type=protocols, data=(32, data)))
        self.display.flush()
        deadline = time.monotonic() + PING_TIMEOUT
        while time.monotonic() < deadline:
            if not self.display.pending_events():
                select.select([self.display], [], [], 0.1)
                continue
            event: Any = self.display.next_event()
            if event.type == X.ClientMessage and list(event.data[1][:2]) == data[:2]:
                return
            if event.type in (X.UnmapNotify, X.DestroyNotify) and event.window == target:
                return


def _is_showing(window: Window) -> bool:
    try:
        attributes = window.get_attributes()
    except XError:
        return False
    return attributes.map_state == X.IsViewable and not attributes.override_redirect
