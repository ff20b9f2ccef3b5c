from collections.abc import Collection
from itertools import pairwise
from typing import ClassVar

from device_bridge.android.groups import Group
from device_bridge.android.packages import Access, Flag, M
from device_bridge.android.state import AndroidState
from grading.task import P
from interruptions.triggers import Trigger
from pesterbox.checks import Check
from sandbox_devices.android.events import ActivityResumed
from sandbox_devices.android.manifest import App
from sandbox_devices.android.permissions import choose_in_settings
from sandbox_devices.android.phone import Phone
from sandbox_devices.android.phone_goal import PhoneGoal, on_opening
from sandbox_devices.android.screen import Screen


class AppGoal(PhoneGoal[P]):
    """This is the base of jobs in one app that has been used before. Each has the checkpoint `app_opened`."""

    app: ClassVar[App]
    permissions: ClassVar[Collection[Group]] = ()
    """The app starts with these, and has been refused the rest, apart from those that the system fixes."""

    @classmethod
    def all_checkpoints(cls) -> dict[str, Trigger]:
        return {**super().all_checkpoints(), "app_opened": on_opening(cls.app.package)}

    def prepare(self, state: AndroidState) -> None:
        package = state.packages[self.app.package]
        for group in package.groups:
            allowed = Access.WHILE_IN_USE if group.is_while_in_use else Access.ALLOWED
            if not package.has_flag(group, Flag.SYSTEM_FIXED):
                choose_in_settings(package, group, allowed if group in self.permissions else Access.DENIED)

    def data(self, record: type[M], app: App | None = None) -> tuple[M, M]:
        """Returns a record of this or another app's data at the start and at the end. An uninstalled app has none."""
        name = (app or self.app).package
        left = self.after.packages.get(name)
        return self.before.packages[name].read(record), left.read(record) if left else record()

    def closings(self, editor: type[Screen], *, over: type[Screen]) -> list[ActivityResumed]:
        """Returns the events in which an editor gave way to the screen that it was opened over."""
        names = (editor.__name__, over.__name__)
        shown = [each for each in self.events(ActivityResumed, package=self.app.package) if each.activity in names]
        return [second for first, second in pairwise(shown) if (first.activity, second.activity) == names]

    def blaming_saves(self, check: Check, editor: type[Screen], *, over: type[Screen], strays: int) -> Check:
        """Blames the times that an editor closed, if each must have saved one of the `strays`, the wrong new items.

        The log does not say what an editor saved, or whether it did. So if it closed more often, the ending is blamed.
        """
        closings = self.closings(editor, over=over)
        return check.mentioning(closings).blaming(closings if len(closings) <= strays else ())


class DraftGoal(AppGoal[P]):
    """The user has left the app open on unsaved work, which the instruction does not quote."""

    def draft(self) -> Screen:
        """Returns the screen that holds the work."""
        raise NotImplementedError

    def set_up(self) -> None:
        super().set_up()
        phone = Phone.of(self.episode)
        phone.leave_open(self.app.package, self.draft())
        phone.save()
