from collections.abc import Callable, Sequence
from typing import TypeVar

from pesterbox.authoring import AppGoal, BaseModel, Check, Edit, Group, on_showing
from sandbox_devices.android.apps.calendar import APP
from sandbox_devices.android.apps.calendar.screens import Appointment, AppointmentEditor, CalendarMonth, Diary
from sandbox_devices.differences import count_strays, differs_by

P = TypeVar("P", bound=BaseModel)


class DiaryGoal(AppGoal[P]):
    """This is the base of goals that are graded on how the calendar's events have changed."""

    app = APP
    permissions = [Group.CALENDAR, Group.CONTACTS]
    checkpoints = {"form_started": on_showing(AppointmentEditor)}

    def diary_differs_by(self, *, removed: Sequence[Appointment] = (), added: Sequence[Appointment]) -> Check:
        before, after = (each.appointments for each in self.data(Diary))
        check = differs_by(before, after, removed=removed, added=added, edits=self.additions(str))
        if check.faults:
            return check
        strays = count_strays(before, after, added=added)
        return self.blaming_saves(check, AppointmentEditor, over=CalendarMonth, strays=strays)

    def additions(self, describe: Callable[[Appointment], str]) -> list[Edit]:
        """Matches the new events with the editor's closings, if each closing added one, and else returns none."""
        before, after = (each.appointments for each in self.data(Diary))
        closings, new = self.closings(AppointmentEditor, over=CalendarMonth), after[len(before) :]
        if after != before + new or len(new) != len(closings):
            return []
        return [Edit(closing, added=[describe(each)]) for closing, each in zip(closings, new, strict=True)]
