"""Implements what macOS and Windows share: a stack of windows, one open menu, files, and power."""

from abc import abstractmethod
from collections.abc import Sequence
from datetime import datetime, timedelta
from pathlib import PurePath
from typing import Annotated, Any, ClassVar, Generic, TypeVar

from device_bridge.computer import ComputerState
from sandbox_devices.desktop.events import FileMoved, FileSaved, PoweredDown, WindowChanged
from sandbox_devices.desktop.window import Dialog, Frame, Window
from sandbox_devices.device import Device, DeviceSession
from sandbox_devices.offers import Effect
from sandbox_devices.registry import find_apps
from sandbox_devices.screen import RESTORED, STORED, Screen

FOLDERS = ("Desktop", "Documents", "Downloads")
TRASH = ".Trash"
"""A deleted file is kept in this folder, under the name of the folder that it came from."""
START_UP = timedelta(seconds=8)


class DesktopSession(DeviceSession):
    windows: list[Annotated[Window, RESTORED, STORED]] = []  # from the back to the front
    menu: Annotated[Screen, RESTORED, STORED] | None = None
    selected_icon: str = ""
    has_active_window: bool = True
    """This is False while the desktop itself, or something above every window, has the keyboard."""
    is_off: bool = False
    starting_until: datetime | None = None


StateT = TypeVar("StateT", bound=ComputerState)
SessionT = TypeVar("SessionT", bound=DesktopSession)
W = TypeVar("W", bound=Window)


def installed(system: str, first: Sequence[str]) -> Sequence[type[Window]]:
    """Returns the system's apps in the order of its Dock or taskbar, which begins with these names."""
    apps = {each.app.name: each for each in find_apps(f"sandbox_devices.desktop.{system}.apps")}
    return [apps[name] for name in dict.fromkeys([*first, *apps])]


class Desktop(Device[StateT, SessionT], Generic[StateT, SessionT]):
    apps: ClassVar[Sequence[type[Window]]]
    work_area: ClassVar[Frame]  # what a maximised window fills
    path_type: ClassVar[type[PurePath]]
    command_key: ClassVar[str]  # the modifier of an app's shortcuts

    @abstractmethod
    def app_for(self, path: PurePath) -> type[Window]:
        """Returns the app that a double click opens the file with."""

    def on_launch(self, window: Window) -> None:
        pass

    def on_write(self, path: str, executable: str) -> None:
        pass

    # Windows

    @property
    def front(self) -> Window | None:
        return next((window for window in reversed(self.session.windows) if not window.is_minimised), None)

    @property
    def active(self) -> Window | None:
        return self.front if self.session.has_active_window else None

    def window_of(self, app: type[W]) -> W | None:
        return next((window for window in self.session.windows if isinstance(window, app)), None)

    def launch(self, app: type[W]) -> W:
        """Brings the app's window to the front, opening it if need be."""
        if not (window := self.window_of(app)):
            window = app.model_validate({"serial": self.next_serial()})
            self.session.windows.append(window)
            self.log(WindowChanged(app=app.app.name, change="opened"))
            self.on_launch(window)
        self.bring_to_front(window)
        return window

    def place(self, window: Window) -> None:
        """Opens a window during a task's set-up, a seeded few pixels from its usual place."""
        stream, (x, y, width, height) = self.episode.seed.stream(f"desktop/{window.app.name}"), window.frame
        window.frame = Frame(x + stream.randrange(24), y + stream.randrange(8), width, height)
        window.serial = self.next_serial()
        self.session.windows.append(window)
        self.save()

    def open(self, dialog: Dialog) -> None:
        assert self.front
        dialog.serial = self.next_serial()
        self.front.dialog = dialog

    def bring_to_front(self, window: Window) -> None:
        window.is_minimised, self.session.has_active_window = False, True
        self.session.windows.sort(key=lambda each: each is window)

    def minimise(self, window: Window) -> None:
        window.is_minimised = True
        self.log(WindowChanged(app=window.app.name, change="minimised"))

    def close(self, window: Window) -> None:
        self.session.windows.remove(window)
        self.log(WindowChanged(app=window.app.name, change="closed"))

    def dismiss(self) -> None:
        self.session.menu = None

    def apply(self, effect: Effect) -> None:
        """Applies a click, which closes the open menu unless it opens another."""
        menu = self.session.menu
        super().apply(effect)
        if self.session.menu is menu:
            self.dismiss()

    # Files

    def path_of(self, *parts: str) -> str:
        return str(self.path_type(self.state.home, *parts))

    def files_in(self, folder: str) -> list[PurePath]:
        parents = [self.path_of(TRASH, each) for each in FOLDERS] if folder == TRASH else [self.path_of(folder)]
        paths = (path for path in map(self.path_type, self.state.files) if str(path.parent) in parents)
        return sorted(paths, key=lambda path: (path.name.lower(), path))

    def has_file(self, path: str) -> bool:
        """Ignores case, as both file systems do."""
        return path.casefold() in map(str.casefold, self.state.files)

    def open_file(self, path: str) -> None:
        self.launch(self.app_for(self.path_type(path))).open_file(self, path)

    def write_file(self, path: str, content: bytes, executable: str) -> None:
        self.state.files[path] = content
        self.on_write(path, executable)
        self.log(FileSaved(path=path))

    def move_file(self, path: str, to: str) -> None:
        self.state.files[to] = self.state.files.pop(path)
        for window in self.session.windows:
            window.on_file_moved(self, path, to)
        self.log(FileMoved(path=path, to=to))

    # Power

    @property
    def is_up(self) -> bool:
        return not self.session.is_off and not self.session.starting_until

    def restart(self) -> None:
        self.log(PoweredDown(is_restart=True))
        self.reboot(self.episode.now)

    def shut_down(self) -> None:
        self.log(PoweredDown(is_restart=False))
        self.halt(self.episode.now)

    def power_on(self) -> None:
        self.boot(self.episode.now)

    def reboot(self, at: datetime) -> None:
        self.halt(at)
        self.boot(at)

    def halt(self, at: datetime) -> None:
        self.session = self.session_type(serial=self.session.serial + 1, is_off=True)

    def boot(self, at: datetime) -> None:
        self.state.boot_time = at
        self.session.is_off, self.session.starting_until = False, at + START_UP

    def catch_up(self) -> None:
        if self.session.starting_until and self.session.starting_until <= self.episode.now:
            self.session.starting_until = None
        for window in self.session.windows:
            if window.dialog:
                window.dialog.catch_up(self)


AnyDesktop = Desktop[Any, Any]
