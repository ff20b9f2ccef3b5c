"""Runs the device: each app's navigation stack, and what is on screen."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar

from device_bridge.ios.state import IosState
from episodes.seeds import Seed
from sandbox_devices.device import Device, DeviceSession
from sandbox_devices.ios.config import IPadSite, IPhoneSite
from sandbox_devices.ios.events import AppDeleted, AppOpened, RecordChanged, WindowsArranged
from sandbox_devices.ios.factory import factory_state
from sandbox_devices.ios.layout import Layout
from sandbox_devices.ios.manifest import all_apps
from sandbox_devices.ios.screen import AnyModal, AnyScreen, Modal, Screen
from sandbox_devices.sites import Display


class Session(DeviceSession):
    layout: Layout = Layout()
    stacks: dict[str, list[AnyScreen]] = {}  # of the apps that are running
    modals: list[AnyModal] = []
    focused: str = ""  # the app that was last opened or touched
    home_page: int = 0
    is_dock_raised: bool = False
    records: dict[str, list[str]] = {}
    """Apps and Settings keep here what a real device would not show. Each list is empty until it is changed."""


class Ios(Device[IosState, Session]):
    styled_folders = [Path(__file__).with_name(name) for name in ("system", "apps", "ipad")]
    state_type, session_type = IosState, Session
    display: ClassVar[Display]
    model: ClassVar[str] = "iPhone"
    is_ipad: ClassVar[bool] = False

    @classmethod
    def factory_state(cls, seed: Seed) -> IosState:
        return factory_state(seed, (cls.display.width, cls.display.height), is_ipad=cls.is_ipad)

    @property
    def layout(self) -> Layout:
        return self.session.layout

    @property
    def stack(self) -> list[Screen]:
        return self.session.stacks[self.session.focused]

    def app_name(self, screen: Screen) -> str:
        return self.state.apps.get(screen.bundle_id, "")

    # Inside an app

    def open(self, screen: Screen) -> None:
        screen.serial, screen.bundle_id = self.next_serial(), screen.bundle_id or self.session.focused
        if isinstance(screen, Modal):
            self.session.modals.append(screen)
        else:
            self.stack.append(screen)

    def close(self) -> None:
        """Closes the top page. On an app's first page, it leaves the app and keeps the page."""
        if len(self.stack) > 1:
            self.stack.pop()
        else:
            self.go_home()

    def dismiss(self) -> None:
        self.session.modals.pop()

    def resume(self, bundle_id: str) -> None:
        self.session.focused = bundle_id
        if not self.session.stacks.setdefault(bundle_id, []):
            self.open(all_apps()[bundle_id].main())
        self.stack[-1].on_resume(self)

    def read(self, key: str, default: Sequence[str] = ()) -> list[str]:
        return list(self.session.records.get(key, default))

    def write(self, key: str, values: Sequence[str]) -> None:
        self.session.records[key] = list(values)
        self.log(RecordChanged(app=self.session.focused, key=key, values=list(values)))

    def append(self, key: str, value: str) -> None:
        self.write(key, [*self.read(key), value])

    def toggle(self, key: str, value: str) -> None:
        self.write(key, sorted({*self.read(key)} ^ {value}))

    # Between apps

    @contextmanager
    def arranging(self) -> Iterator[Layout]:
        """Wraps any change of layout. Starts or resumes what comes on screen, and ends Allow Once for what leaves."""
        before = self.layout.visible
        yield self.layout
        self.session.is_dock_raised = False
        visible = self.layout.visible
        for bundle_id, client in self.state.location_clients.items():
            client.is_temporary &= bundle_id in visible
        if (windows := self.layout.windows(self.state.display)) != self.state.windows:
            self.state.windows = windows
            self.log(WindowsArranged(windows=windows))
        for bundle_id in visible:
            if bundle_id not in before or bundle_id not in self.session.stacks:
                self.resume(bundle_id)
        if self.session.focused not in visible:
            self.session.focused = visible[-1] if visible else ""

    def launch(self, bundle_id: str, *pages: Screen) -> None:
        """Opens an app. Any pages that are given replace those that it had opened."""
        self.session.modals.clear()
        self.log(AppOpened(bundle_id=bundle_id))
        with self.arranging() as layout:
            layout.open(bundle_id)
        self.session.focused = bundle_id
        if pages:
            del self.stack[1:]
        for page in pages:
            self.open(page)

    def go_home(self) -> None:
        if self.layout.is_home and not self.session.modals:
            self.session.home_page = 0
        self.session.modals.clear()
        with self.arranging() as layout:
            layout.go_home()

    def kill(self, bundle_id: str) -> None:
        """Makes the app start afresh: at once if it is on screen, and otherwise when it is next opened."""
        focused = self.session.focused
        with self.arranging():
            self.session.stacks.pop(bundle_id, None)
        self.session.focused = focused

    def quit(self, bundle_id: str) -> None:
        with self.arranging() as layout:
            layout.remove(bundle_id)
            self.session.stacks.pop(bundle_id, None)

    def delete_app(self, bundle_id: str) -> None:
        self.log(AppDeleted(bundle_id=bundle_id))
        self.quit(bundle_id)
        del self.state.apps[bundle_id]
        self.state.tcc = [row for row in self.state.tcc if row.client != bundle_id]
        self.state.location_clients.pop(bundle_id, None)
        self.state.photo_selections.pop(bundle_id, None)
        for stack in self.session.stacks.values():
            if any(getattr(page, "client", None) == bundle_id for page in stack):
                del stack[1:]


class IPhone(Ios):
    host = "iphone"
    display = IPhoneSite.display


class IPad(Ios):
    host = "ipad"
    display = IPadSite.display
    model = "iPad"
    is_ipad = True
