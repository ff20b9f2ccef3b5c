from collections.abc import Sequence
from typing import TypeVar

from pesterbox.authoring import AppDataChanged, AppGoal, BaseModel, Check, Group, on_showing
from sandbox_devices.android.apps.clock import APP
from sandbox_devices.android.apps.clock.screens import AlarmEditor, ClockTabs
from sandbox_devices.android.apps.clock.timekeeping import Timepieces
from sandbox_devices.differences import count_strays, differs_by

P = TypeVar("P", bound=BaseModel)


class AlarmGoal(AppGoal[P]):
    """This is the base of goals that are graded on how the alarms have changed."""

    app = APP
    permissions = [Group.NOTIFICATIONS]
    checkpoints = {"form_started": on_showing(AlarmEditor)}
    allows = [AppDataChanged.where(app=APP.package)]

    def alarms_differ_by(self, *, removed: Sequence[object] = (), added: Sequence[object]) -> Check:
        before, after = (each.alarms for each in self.data(Timepieces))
        check = differs_by(before, after, removed=removed, added=added)
        strays = count_strays(map(_as_edited, before), map(_as_edited, after), added=map(_as_edited, added))
        return self.blaming_saves(check, AlarmEditor, over=ClockTabs, strays=strays)


def _as_edited(alarm: object) -> str:
    """Leaves out whether an alarm is on, since its switch is not in the editor."""
    return str(alarm).rpartition(",")[0]
