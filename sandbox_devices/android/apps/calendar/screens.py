from calendar import Calendar
from datetime import UTC, date, datetime, timedelta

from pydantic import BaseModel

from sandbox_devices.android.sdk import AskingScreen, Group, Phone, Screen, UserData


class Appointment(BaseModel):
    title: str
    start: datetime


class Diary(UserData):
    appointments: list[Appointment] = []

    def lost_in(self, later: "Diary") -> list[str]:
        return [each.title for each in self.appointments if each not in later.appointments]


class CalendarMonth(AskingScreen):
    chosen: date | None = None

    def day(self, phone: Phone) -> date:
        return self.chosen or phone.episode.now.date()

    def context(self, phone: Phone) -> dict[str, object]:
        day, has_access = self.day(phone), phone.package.holds(Group.CALENDAR)
        appointments = phone.package.read(Diary).appointments if has_access else []
        return {
            "day": day,
            "days": list(Calendar().itermonthdates(day.year, day.month)),
            "previous": (day.replace(day=1) - timedelta(days=1)).replace(day=1),
            "next": (day.replace(day=1) + timedelta(days=31)).replace(day=1),
            "busy": {each.start.date() for each in appointments},
            "agenda": sorted((each for each in appointments if each.start.date() == day), key=lambda each: each.start),
            "has_access": has_access,
        }

    def on_allowed(self, phone: Phone) -> None:
        phone.open(AppointmentEditor(day=self.day(phone)))

    def delete(self, phone: Phone, appointment: Appointment) -> None:
        with phone.package.changing(Diary) as diary:
            diary.appointments.remove(appointment)
        phone.toast("Event deleted")


class AppointmentEditor(Screen):
    day: date
    title: str = ""
    time: str = "09:00"
    error: str = ""

    def save(self, phone: Phone) -> None:
        try:
            start = datetime.strptime(f"{self.day} {self.time.strip()}", "%Y-%m-%d %H:%M").replace(tzinfo=UTC)
        except ValueError:
            self.error = "Enter a time such as 14:30"
            return
        with phone.package.changing(Diary) as diary:
            diary.appointments.append(Appointment(title=self.title.strip() or "(No title)", start=start))
        phone.close()
