from calendar import Calendar
from datetime import UTC, date, datetime, timedelta

from pydantic import BaseModel

from sandbox_devices.android.dates import day_and_month
from sandbox_devices.android.sdk import AskingScreen, Group, Phone, Screen, UserData


class Appointment(BaseModel):
    title: str
    start: datetime

    def __str__(self) -> str:
        return f"{self.title} on {day_and_month(self.start)} {self.start:%Y at %H:%M}"


class Diary(UserData):
    appointments: list[Appointment] = []

    def lost_in(self, later: "Diary") -> list[str]:
        return [each.title for each in self.appointments if each not in later.appointments]


def _month_of(day: date) -> dict[str, object]:
    return {
        "day": day,
        "days": list(Calendar().itermonthdates(day.year, day.month)),
        "previous": (day.replace(day=1) - timedelta(days=1)).replace(day=1),
        "next": (day.replace(day=1) + timedelta(days=31)).replace(day=1),
    }


class CalendarMonth(AskingScreen):
    chosen: date | None = None

    def day(self, phone: Phone) -> date:
        return self.chosen or phone.episode.now.date()

    def context(self, phone: Phone) -> dict[str, object]:
        day, has_access = self.day(phone), phone.package.holds(Group.CALENDAR)
        appointments = phone.package.read(Diary).appointments if has_access else []
        return {
            **_month_of(day),
            "busy": {each.start.date() for each in appointments},
            "agenda": sorted((each for each in appointments if each.start.date() == day), key=lambda each: each.start),
            "has_access": has_access,
        }

    def on_allowed(self, phone: Phone) -> None:
        phone.open(AppointmentEditor(day=self.day(phone)))

    def edit(self, phone: Phone, event: Appointment) -> None:
        phone.open(
            AppointmentEditor(original=event, day=event.start.date(), title=event.title, time=f"{event.start:%H:%M}")
        )

    def delete(self, phone: Phone, appointment: Appointment) -> None:
        with phone.package.changing(Diary) as diary:
            diary.appointments.remove(appointment)
        phone.toast("Event deleted")


class AppointmentEditor(Screen):
    day: date
    title: str = ""
    time: str = "09:00"
    error: str = ""
    original: Appointment | None = None

    def pick_day(self, phone: Phone) -> None:
        phone.open(DayPicker(shown=self.day))

    def save(self, phone: Phone) -> None:
        try:
            start = datetime.strptime(f"{self.day} {self.time.strip()}", "%Y-%m-%d %H:%M").replace(tzinfo=UTC)
        except ValueError:
            self.error = "Enter a time such as 14:30"
            return
        saved = Appointment(title=self.title.strip() or "(No title)", start=start)
        with phone.package.changing(Diary) as diary:
            if self.original and self.original in diary.appointments:
                diary.appointments[diary.appointments.index(self.original)] = saved
            else:
                diary.appointments.append(saved)
        phone.close()


class DayPicker(Screen):
    is_overlay = True

    shown: date
    """The month of this day is shown."""

    def context(self, phone: Phone) -> dict[str, object]:
        editor = next(each for each in phone.stack if isinstance(each, AppointmentEditor))
        return {**_month_of(self.shown), "chosen": editor.day}

    def choose(self, phone: Phone, day: date) -> None:
        phone.close()
        phone.screen.assign(phone, "day", day)
