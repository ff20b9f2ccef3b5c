from datetime import datetime, timedelta

from pydantic import BaseModel

from sandbox_devices.android.sdk import Group, Phone, Screen, UserData, ask_up_front


class Shift(BaseModel):
    start: datetime
    end: datetime | None = None
    site: str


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
        return {"sheet": sheet, "worked": str(worked).partition(".")[0]}

    def punch(self, phone: Phone) -> None:
        with phone.package.changing(Timesheet) as sheet:
            if shift := sheet.current:
                shift.end = phone.episode.now
            else:
                site = "Brackenford depot" if phone.use(Group.LOCATION) else "Site not recorded"
                sheet.shifts.insert(0, Shift(start=phone.episode.now, site=site))
