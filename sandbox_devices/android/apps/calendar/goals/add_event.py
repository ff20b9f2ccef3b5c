from datetime import timedelta

from pesterbox.authoring import AppDataChanged, BaseModel, Check, HasOtherValues, Seed, User, equal
from pesterbox.authoring import milestone, mistake, solution
from sandbox_devices.android.apps.calendar import APP, driver
from sandbox_devices.android.apps.calendar.goals._diary import DiaryGoal
from sandbox_devices.android.apps.calendar.screens import Appointment, Diary
from grading.spelling import words

TITLES = ("Flat viewing", "Choir rehearsal", "Piano tuning", "Allotment meeting", "Kitchen measuring")
TIMES = [f"{hour}:{minute}" for hour in range(13, 20) for minute in ("00", "15", "30", "45")]


class Plan(BaseModel):
    title: str
    day: str
    year: int
    time: str


class AddEvent(DiaryGoal[Plan], HasOtherValues):
    id = "calendar.add-event"
    title = "Add an event to the calendar"
    job = "create"
    goal = "In Calendar, add an event called “{title}” on {day} {year}, starting at {time}."
    allows = [AppDataChanged.where(app=APP.package)]

    def make_plan(self, seed: Seed) -> Plan:
        day = seed.start + timedelta(days=seed.number("days ahead", 2, 25))
        title, time = seed.choice("title", TITLES), seed.choice("time", TIMES)
        return Plan(title=title, day=f"{day.day} {day:%B}", year=day.year, time=time)

    def other_values(self, seed: Seed) -> dict[str, str]:
        others = [each for each in TIMES if each != self.plan.time]
        return {"time": seed.choice("other time", others)}

    @milestone(100)
    def event_added(self) -> Check:
        """It is the only new event."""
        old, new = self.data(Diary)
        added = [_described(each) for each in new.appointments if each not in old.appointments]
        wanted = f"{words(self.plan.title)} on {self.plan.day} {self.plan.year} at {self.plan.time}"
        check = equal(expected=[wanted], actual=added)
        return check.blaming_edits(self.additions(_described), expected=[wanted], actual=added)

    @solution
    async def add(self, user: User) -> None:
        await driver.add_event(user, self.plan.title, self.plan.day, self.plan.time)

    @mistake(score=0)
    async def keeps_the_default_time(self, user: User) -> None:
        await driver.add_event(user, self.plan.title, self.plan.day, "09:00")


def _described(event: Appointment) -> str:
    return f"{words(event.title)} on {event.start.day} {event.start:%B %Y at %H:%M}"
