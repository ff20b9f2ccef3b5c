import math

from device_bridge.android.windows import AppTask
from sandbox_devices.android.panes import preview_of
from sandbox_devices.android.phone import Phone
from sandbox_devices.android.profiles import NAVIGATION_BAR, STATUS_BAR
from sandbox_devices.android.screen import Screen
from sandbox_devices.android.widgets import Row
from sandbox_devices.android.window_manager import WindowManager
from sandbox_devices.offers import Gesture

MENU_SECONDS = 3.5
TARGET_RISE = 72
"""The middle of the target that closes the window is this far above the navigation bar."""
TARGET_RADIUS = 60


def enter_pip(phone: Phone) -> None:
    phone.session.pip_menu_until, phone.session.pip_before_zoom = 0, None
    with phone.arranging() as windows:
        windows.pin(phone.task)


class PipWindow(Screen):
    """Draws the frame and the controls of picture-in-picture. The app inside it gets no touches."""

    def context(self, phone: Phone) -> dict[str, object]:
        task = _pinned(phone)
        app = phone.seen_from(task)
        return {
            "picture": preview_of(phone, task),
            "bounds": task.bounds,
            "top": task.bounds.top - STATUS_BAR,
            "target_rise": TARGET_RISE,
            "is_stashed": WindowManager(phone.state, phone.profile).is_stashed,
            "has_menu": phone.episode.time < phone.session.pip_menu_until,
            "actions": app.screen.pinned_actions(app),
        }

    def tap(self, phone: Phone) -> None:
        with phone.arranging() as windows:
            if windows.is_stashed:
                windows.drag_pip(0, 0)
            else:
                phone.session.pip_menu_until = phone.episode.time + MENU_SECONDS

    def act(self, phone: Phone, action: Row) -> None:
        self.tap(phone)
        if action.effect:
            phone.seen_from(_pinned(phone)).apply(action.effect)

    def move(self, phone: Phone, drag: Gesture) -> None:
        bounds, (width, height) = _pinned(phone).bounds, phone.profile.size
        if math.dist((drag.to_x, drag.to_y), (width / 2, height - NAVIGATION_BAR - TARGET_RISE)) <= TARGET_RADIUS:
            self.dismiss(phone)
            return
        # A finger above its bounds found it lifted by the keyboard, which only the page knows of.
        start = drag.y if drag.y >= bounds.top else (bounds.top + bounds.bottom) / 2
        phone.session.pip_menu_until, phone.session.pip_before_zoom = 0, None
        with phone.arranging() as windows:
            windows.drag_pip(drag.dx, drag.to_y - start, is_fling=drag.is_fling)

    def pinch(self, phone: Phone, pinch: Gesture) -> None:
        self._zoom(phone, _pinned(phone).bounds.width * pinch.scale)

    def toggle_size(self, phone: Phone) -> None:
        if _pinned(phone).bounds.width < phone.profile.widest_pip:
            self._zoom(phone, phone.profile.widest_pip)
        elif earlier := phone.session.pip_before_zoom:
            phone.session.pip_menu_until = 0
            with phone.arranging() as windows:
                windows.restore_pip(earlier)
        else:
            self._zoom(phone, phone.profile.default_pip)

    def expand(self, phone: Phone) -> None:
        phone.focus(_pinned(phone))

    def dismiss(self, phone: Phone) -> None:
        with phone.arranging() as windows:
            windows.release(_pinned(phone))

    def _zoom(self, phone: Phone, width: float) -> None:
        phone.session.pip_menu_until = 0
        if (bounds := _pinned(phone).bounds).width < phone.profile.widest_pip:
            phone.session.pip_before_zoom = bounds
        with phone.arranging() as windows:
            windows.resize_pip(width)


def _pinned(phone: Phone) -> AppTask:
    assert phone.state.pinned
    return phone.state.pinned
