from collections.abc import Collection, Iterable, Sequence
from itertools import dropwhile
from typing import ClassVar

from device_bridge.android.groups import Group
from device_bridge.android.packages import Access
from device_bridge.android.state import AndroidState
from device_bridge.android.windows import AppTask
from episodes.changes import Change
from grading.task import P
from interruptions.triggers import Trigger, on_event
from pesterbox.actions import ScreenName
from pesterbox.checks import Check, equal, holds, unmended
from sandbox_devices.android.changes import changes_between
from sandbox_devices.android.events import ActivityResumed, PermissionChanged, WindowsChanged
from sandbox_devices.android.manifest import App, stock_apps
from sandbox_devices.android.screen import Screen
from sandbox_devices.device_goal import DeviceGoal


def on_opening(package: str) -> Trigger:
    """Falls due when this Android app first comes to the front."""
    return on_event(ActivityResumed, package=package)


def on_showing(screen: type[Screen]) -> Trigger:
    """Falls due when a screen of this class first comes to the front."""
    return on_event(ActivityResumed, activity=screen.__name__)


class PhoneGoal(DeviceGoal[P, AndroidState]):
    """This is the base of goals on the Android phone. It has the checks that many of them share."""

    platform = "android"
    device = "phone"
    displays: ClassVar[Sequence[ScreenName]] = ("phone",)
    start = "phone.local/"

    @property
    def stock_apps(self) -> list[App]:
        """The phone starts with these, so a plan draws from them."""
        return stock_apps(varies_brands=self.varies_brands)

    def changes(self) -> Iterable[Change]:
        return [*super().changes(), *changes_between(self.before, self.after)]

    def access_is(self, name: str, group: Group, expected: Access) -> Check:
        """Checks the access that this package has at the end."""
        package = self.after.packages.get(name)
        check = equal(expected=expected, actual=package.access(group) if package else "the app was uninstalled")
        changes = self.events(PermissionChanged, package=name, group=group)
        return check.about(group).mentioning(changes).blaming(unmended(changes, lambda each: each.access != expected))

    def permissions_unchanged(self, apart_from: Collection[tuple[str, Group]] = ()) -> Check:
        """Checks that every package's groups, but for these, are as they were at the start."""
        changed = {
            (package.name, group): f"{package.label}’s {group}"
            for package, group in self.after.permission_changes(self.before)
            if (package.name, group) not in apart_from
        }
        check = holds(not changed, expected="none", actual=list(changed.values())).about("other permissions changed")
        return check.blaming(each for each in self.events(PermissionChanged) if (each.package, each.group) in changed)

    def labels(self, tasks: Iterable[AppTask]) -> list[str]:
        return [self.label(task.package) for task in tasks]

    def label(self, package: str) -> str:
        """A real device can show an app that it did not list at the start."""
        return self.before.packages[package].label if package in self.before.packages else package

    def on_screen(self, condition: bool, expected: str) -> Check:
        """Checks a condition on the windows at the end, and quotes them. It blames the ending."""
        found = [f"{self.label(task.package)} {task.mode} at {list(task.bounds)}" for task in self.after.visible]
        return holds(condition, expected=expected, actual=found).mentioning(self.events(WindowsChanged)[-1:])

    def ends_split(self, *labels: str) -> Check:
        """Checks that these apps end in split screen, in either order. It blames the step that broke their split."""

        def is_apart(windows: AndroidState | WindowsChanged) -> bool:
            return set(self.labels(windows.split)) != set(labels)

        since_split = list(dropwhile(is_apart, self.events(WindowsChanged)))
        check = self.on_screen(not is_apart(self.after), f"{' and '.join(labels)} in split screen")
        return check.blaming(unmended(since_split, is_apart))
