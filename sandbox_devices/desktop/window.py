from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, NamedTuple, Protocol

from sandbox_devices.offers import Effect, Gesture
from sandbox_devices.screen import RESTORED, STORED, Screen

MIN_SIZE = (340, 240)
MIN_VISIBLE = 120
"""This much of a title bar stays on the screen, however far it is dragged."""


class Frame(NamedTuple):
    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class App:
    name: str
    icon: str
    colour: str
    executable: str


@dataclass(frozen=True)
class Item:
    """An item is a line of a menu, or a button. Without an effect it is dimmed."""

    label: str
    effect: Effect | None = None
    icon: str = ""
    key: str = ""
    """The key is Enter for a dialog's default button, and Escape for the one that cancels."""

    @property
    def is_enabled(self) -> bool:
        """Tells a template whether there is an effect. Reading `effect` there would call it."""
        return self.effect is not None


class WindowManager(Protocol):
    """Declares what a window and its dialog need of their desktop."""

    work_area: ClassVar[Frame]

    @property
    def front(self) -> "Window | None": ...

    def close(self, window: "Window") -> None: ...

    def minimise(self, window: "Window") -> None: ...


class Dialog(Screen):
    """A dialog covers the window that opened it, and leaves other windows alone."""

    def close(self, desktop: WindowManager) -> None:
        assert desktop.front
        desktop.front.dialog = None

    def catch_up(self, desktop: Any, /) -> None:
        """Makes whatever changes the episode clock has brought. It must log nothing."""


class Alert(Dialog):
    title: str
    text: str = ""

    def buttons(self) -> Sequence[Item]:
        return [Item("OK", self.close, key="Enter")]


class Window(Screen):
    """An app has one window at most, so a subclass is an app."""

    app: ClassVar[App]
    do_not_call_in_templates: ClassVar[bool] = True  # so that a template can pass the class to `device.launch`

    frame: Frame
    is_minimised: bool = False
    is_maximised: bool = False
    dialog: Annotated[Dialog, RESTORED, STORED] | None = None

    @property
    def title(self) -> str:
        return self.app.name

    def file_menu(self) -> Sequence[Item]:
        return []

    def open_file(self, desktop: Any, path: str, /) -> None:
        """Shows a file. Only an app that the desktop opens files with overrides this."""

    def on_file_moved(self, desktop: Any, path: str, to: str, /) -> None:
        """Runs when any file has been renamed or moved."""

    def close(self, desktop: WindowManager) -> None:
        desktop.close(self)

    def minimise(self, desktop: WindowManager) -> None:
        desktop.minimise(self)

    def zoom(self, desktop: WindowManager) -> None:
        self.is_maximised = not self.is_maximised

    def move(self, desktop: WindowManager, gesture: Gesture) -> None:
        area, (x, y, width, height) = desktop.work_area, self.frame
        if self.is_maximised:  # it regains its size, under the pointer
            x, y, self.is_maximised = round(gesture.x * (1 - width / area.width)), area.y, False
        x = _within(x + gesture.dx, MIN_VISIBLE * 2 - width, area.width - MIN_VISIBLE * 2)
        self.frame = Frame(x, _within(y + gesture.dy, area.y, area.y + area.height - MIN_VISIBLE // 3), width, height)

    def resize(self, desktop: WindowManager, gesture: Gesture) -> None:
        area, (x, y, width, height) = desktop.work_area, self.frame
        width = _within(width + gesture.dx, max(MIN_SIZE[0], MIN_VISIBLE * 2 - x), area.width)
        self.frame = Frame(x, y, width, _within(height + gesture.dy, MIN_SIZE[1], area.height))


def _within(value: float, least: int, most: int) -> int:
    return round(max(least, min(value, most)))
