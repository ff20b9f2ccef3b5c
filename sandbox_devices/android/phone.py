"""Runs the phone: its tasks and back stacks, and what the system does for apps."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from itertools import chain
from pathlib import Path
from typing import Self

from pydantic import BaseModel

from device_bridge.android.groups import Group
from device_bridge.android.packages import Access, Package
from device_bridge.android.state import AndroidState, OpAccess
from device_bridge.android.windows import AppTask, Bounds
from episodes.seeds import Seed
from sandbox_devices.android import events, permissions
from sandbox_devices.android.factory import factory_state
from sandbox_devices.android.manifest import LAUNCHER, all_apps
from sandbox_devices.android.profiles import PHONE
from sandbox_devices.android.screen import AnyScreen, Screen
from sandbox_devices.android.window_manager import WindowManager
from sandbox_devices.device import Device, DeviceSession
from sandbox_devices.screen import Screen as BaseScreen

TOAST_SECONDS = 3
ONE_TIME_SECONDS = 60
ONE_TIME_SECONDS_ONCE_KILLED = 5


class Notification(BaseModel):
    package: str
    title: str
    text: str


class Session(DeviceSession):
    stacks: dict[int, list[AnyScreen]] = {}
    """The keys are task ids. An empty stack means a dead process, which restarts when its task comes to the front."""
    callers: dict[int, int] = {}
    """For a task that another app opened, this has the task that Back returns to."""
    one_time_deadlines: dict[str, float] = {}
    toast: tuple[str, float] = ("", 0)
    heads_up: AnyScreen | None = None
    shade: AnyScreen | None = None
    notifications: list[Notification] = []
    is_flashlight_on: bool = False
    typed_in: list[int] = []
    """These are the serials of the screens that have been typed in."""
    clipboard: events.Clip | None = None
    last_task: int = 0
    pip_menu_until: float = 0
    pip_before_zoom: Bounds | None = None


class Phone(Device[AndroidState, Session]):
    host = "phone"
    styled_folders = [Path(__file__).with_name("system"), Path(__file__).with_name("apps")]
    state_type, session_type = AndroidState, Session
    profile = PHONE
    _viewpoint: AppTask | None = None

    @classmethod
    def factory_state(cls, seed: Seed) -> AndroidState:
        return factory_state(seed, cls.profile)

    @classmethod
    def new_state(cls, seed: Seed, *, varies_brands: bool) -> AndroidState:
        return factory_state(seed, cls.profile, varies_brands=varies_brands)

    def catch_up(self) -> None:
        for name, deadline in list(self.session.one_time_deadlines.items()):
            if deadline <= self.episode.time and name in self.state.packages:
                with self.changing_permissions(name, is_logged=False) as package:
                    permissions.expire_one_time(package)
                del self.session.one_time_deadlines[name]
        for media in self.state.media_sessions.values():
            if media.duration and media.position_at(self.episode.time) == media.duration:
                media.state, media.position = "paused", media.duration
        self.session.last_task = max(self.session.last_task, *(task.id for task in self.state.tasks))
        for window in map(self.seen_from, self.state.visible):
            if not window.stack:
                window._push(all_apps()[window.task.package].main())

    def edit(self, screen: BaseScreen, name: str, text: str) -> None:
        for task in self.state.split:
            if any(each is screen for each in self.session.stacks[task.id]):
                self.focus(task)
        if screen.serial not in self.session.typed_in:
            self.session.typed_in.append(screen.serial)
        super().edit(screen, name, text)

    # What is in front

    @property
    def task(self) -> AppTask:
        return self._viewpoint or self.state.front

    @property
    def package(self) -> Package:
        return self.state.packages[self.task.package]

    @property
    def stack(self) -> list[Screen]:
        return self.session.stacks.setdefault(self.task.id, [])

    @property
    def screen(self) -> Screen:
        return self.stack[-1]

    def app_name(self, screen: Screen) -> str:
        return self.package.label

    def seen_from(self, task: AppTask) -> Self:
        """Returns this phone with the `task`, `package` and `screen` of an app that lacks the focus."""
        view = copy(self)
        view._viewpoint = task
        return view

    # Navigation

    def open(self, screen: Screen) -> None:
        self._push(screen)
        self._resumed()
        screen.on_start(self)

    def close(self) -> None:
        """Finishes the screen in front. After an app's last one, its card stays in Recents."""
        self.screen.on_leave(self)
        self.stack.pop()
        if self.stack:
            self._resume_app()
            return
        task, caller = self.task, self.session.callers.pop(self.task.id, None)
        partners = (each for each in self.state.group_of(task) if each is not task)
        successor = next(chain(partners, (each for each in self.state.tasks if each.id == caller)), self.home)
        with self.arranging() as windows:
            windows.release(task)
            windows.bring_forward(successor)

    dismiss = close  # a menu is a screen on the back stack like any other

    def replace(self, screen: Screen) -> None:
        self.stack.pop().on_leave(self)
        self.open(screen)

    def launch(self, package: str, screen: Screen | None = None) -> None:
        """Resumes an app. Given a screen, starts it afresh there, and Back returns to the caller."""
        task = self.task_for(package)
        self.session.callers.pop(task.id, None)
        if screen and task is not self.task:
            self.session.callers[task.id] = self.task.id
        with self.arranging(new_stack=[screen] if screen else []) as windows:
            if task not in self.state.split:
                windows.release(task)
            windows.bring_forward(task)

    def go_home(self, *above: Screen) -> None:
        with self.arranging(new_stack=[all_apps()[LAUNCHER].main(), *above]) as windows:
            windows.bring_forward(self.home)

    def leave_open(self, package: str, *screens: Screen) -> None:
        """Puts an app in Recents with these screens above its first, as if the user had left it there. Logs nothing."""
        self.state.tasks.append(task := self.task_for(package))
        for screen in (all_apps()[package].main(), *screens):
            self.seen_from(task)._push(screen)

    def toast(self, text: str) -> None:
        self.session.toast = (text, self.episode.time + TOAST_SECONDS)

    # Windows

    @property
    def home(self) -> AppTask:
        return self.task_for(LAUNCHER)

    def task_for(self, package: str) -> AppTask:
        """Returns the app's task, or a new one, which is listed once the window manager shows it."""
        if task := self.state.task_of(package):
            return task
        self.session.last_task += 1
        return AppTask(id=self.session.last_task, package=package, bounds=self.profile.full_screen)

    def focus(self, task: AppTask) -> None:
        with self.arranging() as windows:
            windows.bring_forward(task)

    @contextmanager
    def arranging(self, new_stack: Sequence[Screen] = ()) -> Iterator[WindowManager]:
        """Logs window changes in the block, and tells the apps that come and go. The front app gets `new_stack`."""
        before = [task.model_copy() for task in self.state.visible]
        yield WindowManager(self.state, self.profile)
        after = self.state.visible
        for task in before:
            if task.id not in (each.id for each in after):
                self.seen_from(task)._leave()
        if after != before:
            self.log(events.WindowsChanged(tasks=after))
        for task in reversed(after):
            self.session.one_time_deadlines.pop(task.package, None)
            screens = new_stack if task is after[0] else ()
            if screens or task.id not in (each.id for each in before):
                self.seen_from(task)._resume_app(screens)

    # Packages

    def use(self, group: Group) -> bool:
        """Returns whether the app in front may use the group now, and if so records a use for the Privacy dashboard."""
        if is_held := self.package.holds(group):
            self.state.accesses.append(OpAccess(package=self.package.name, group=group, at=self.episode.now))
        return is_held

    @contextmanager
    def changing_permissions(self, name: str, *, is_logged: bool = True) -> Iterator[Package]:
        """Logs permission changes in the block. An app that loses a permission is killed, as on a real phone."""
        package = self.state.packages[name]
        before = package.model_copy(deep=True)
        yield package
        for group in package.groups if is_logged else ():
            if any(package.runtime.get(each) != before.runtime.get(each) for each in group.permissions):
                granted = list(filter(package.is_granted, group.permissions))
                self.log(
                    events.PermissionChanged(package=name, group=group, access=package.access(group), granted=granted)
                )
        if package.access(Group.PHOTOS) is not Access.LIMITED:
            self.state.media_grants.pop(name, None)
        if name != self.task.package and any(
            before.is_granted(each) > package.is_granted(each) for each in before.runtime
        ):
            self.force_stop(name)

    def force_stop(self, package: str) -> None:
        if task := self.state.task_of(package):
            self.session.stacks.pop(task.id, None)
            if task is not self.state.front:
                with self.arranging() as windows:
                    windows.release(task)
        self.state.media_sessions.pop(package, None)
        deadlines, soon = self.session.one_time_deadlines, self.episode.time + ONE_TIME_SECONDS_ONCE_KILLED
        deadlines[package] = min(deadlines.get(package, soon), soon)

    def clear_storage(self, name: str) -> None:
        self.log(events.StorageCleared(package=name))
        with self.changing_permissions(name) as package:
            package.storage = {}
            permissions.reset(package)
        self.force_stop(name)

    def uninstall(self, name: str) -> None:
        if self.state.packages[name].is_system or name in self.state.admins:
            raise ValueError(f"{name} is a system app or an active device admin, and can't be uninstalled.")
        self.log(events.AppUninstalled(package=name))
        self.force_stop(name)
        self.state.tasks = [task for task in self.state.tasks if task.package != name]
        self.state.app_pairs = [pair for pair in self.state.app_pairs if name not in pair.packages]
        self.state.accesses = [access for access in self.state.accesses if access.package != name]
        self.state.media_grants.pop(name, None)
        del self.state.packages[name], self.session.one_time_deadlines[name]

    def _resume_app(self, new_stack: Sequence[Screen] = ()) -> None:
        if new_stack or not self.stack:
            *beneath, top = new_stack or [all_apps()[self.task.package].main()]
            self.stack.clear()
            for screen in beneath:
                self._push(screen)
            self.open(top)
        else:
            self._resumed()
            self.screen.on_resume(self)

    def _leave(self) -> None:
        if self.stack:
            self.screen.on_leave(self)
        if self.task.is_home:
            del self.stack[1:]  # so that Back from an app comes to the home screen, and not to the drawer or Recents
        self.session.one_time_deadlines[self.task.package] = self.episode.time + ONE_TIME_SECONDS

    def _push(self, screen: Screen) -> None:
        screen.serial = self.next_serial()
        self.stack.append(screen)

    def _resumed(self) -> None:
        self.log(events.ActivityResumed(package=self.task.package, activity=type(self.screen).__name__))
