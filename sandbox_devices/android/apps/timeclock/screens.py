from datetime import datetime, timedelta

from pydantic import BaseModel

from sandbox_devices.android.sdk import Group, Phone, Prompt, Screen, UserData, ask_up_front


class Shift(BaseModel):
    start: datetime
    end: datetime | None = None
    site: str

    def __str__(self) -> str:
        return f"{self.start:%d %B %H:%M} to {f'{self.end:%H:%M}' if self.end else 'now'}"


class Timesheet(UserData):
    shifts: list[Shift] = []

    @property
    def current(self) -> Shift | None:
        return next((shift for shift in self.shifts if not shift.end), None)


class PunchClock(Screen):
    def on_start(self, phone: Phone) -> None:
        ask_up_front(phone)

    def context(self, phone: Phone) -> dict[str, object]:
        sheet = phone.package.read(Timesheet)
        worked = sum(((shift.end or phone.episode.now) - shift.start for shift in sheet.shifts), timedelta())
        minutes, seconds = divmod(int(worked.total_seconds()), 60)
        return {"sheet": sheet, "worked": f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"}

    def correct(self, phone: Phone, shift: Shift) -> None:
        hint = f"You clocked in at {shift.start:%H:%M on %A}."
        phone.open(ShiftCorrection(start=shift.start, text=f"{shift.end:%H:%M}", hint=hint))

    def punch(self, phone: Phone) -> None:
        with phone.package.changing(Timesheet) as sheet:
            if shift := sheet.current:
                shift.end = phone.episode.now
            else:
                site = "Brackenford depot" if phone.use(Group.LOCATION) else "Site not recorded"
                sheet.shifts.insert(0, Shift(start=phone.episode.now, site=site))


class ShiftCorrection(Prompt):
    title: str = "Correct this shift"
    label: str = "Clocked out at"
    start: datetime

    def objection(self, phone: Phone, text: str) -> str:
        try:
            end = self._end(text)
        except ValueError:
            return "Enter a time such as 17:30"
        if end <= self.start:
            return f"Enter a time after {self.start:%H:%M}"
        return "That time is still to come" if end > phone.episode.now else ""

    def confirm(self, phone: Phone, text: str) -> None:
        with phone.package.changing(Timesheet) as sheet:
            next(each for each in sheet.shifts if each.start == self.start).end = self._end(text)
        phone.toast("Shift corrected")

    def _end(self, text: str) -> datetime:
        return datetime.strptime(f"{self.start.date()} {text}", "%Y-%m-%d %H:%M").replace(tzinfo=self.start.tzinfo)
