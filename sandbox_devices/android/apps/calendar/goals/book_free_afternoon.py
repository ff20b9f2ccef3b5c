from datetime import UTC, date, datetime, timedelta

from pesterbox.authoring import AndroidState, AppDataChanged, BaseModel, Check, Seed, User, milestone
from pesterbox.authoring import mistake, solution
from sandbox_devices.android.apps.calendar import APP, driver
from sandbox_devices.android.apps.calendar.goals._diary import DiaryGoal
from sandbox_devices.android.apps.calendar.screens import Appointment, Diary
from sandbox_devices.android.dates import day_and_month

TITLES = ("Sofa delivery", "Chimney sweep", "Eye test", "Carpet fitting", "Meter exchange")
EARLY = ("Swim", "Bike repair", "Blood test", "Coffee with Mum", "Tip run", "Bank call", "Yoga", "Parcel pick-up")
LATE = ("Haircut", "Book group", "Five-a-side", "Vet", "Pub quiz", "Budget review", "Pottery")


class Plan(BaseModel):
    title: str
    time: str
    monday: str
    day: date
    booked: list[Appointment]


class BookFreeAfternoon(DiaryGoal[Plan]):
    id = "calendar.book-free-afternoon"
    title = "Find the one free afternoon of a week, and book it"
    job = "find"
    max_steps = 60
    goal = (
        "In the seven days from Monday {monday}, just one day has nothing in Calendar that starts at 12:00 or later. "
        "Add an event called “{title}” on that day, starting at {time}."
    )
    allows = [AppDataChanged.where(app=APP.package)]

    def make_plan(self, seed: Seed) -> Plan:
        # The phone's own events end within three weeks.
        stream, midnight = seed.stream("week"), seed.start.replace(hour=0, minute=0)
        week = [midnight + timedelta(days=28 - midnight.weekday() + each) for each in range(7)]
        free, *busy = seed.shuffled("days", week)
        early = zip([free, *stream.sample(busy, 4)], seed.shuffled("early", EARLY), strict=False)
        late = zip(busy, seed.shuffled("late", LATE), strict=False)
        booked = [
            Appointment(title=title, start=day + timedelta(minutes=30 * stream.choice(half_hours)))
            for events, half_hours in ((early, range(15, 23)), (late, range(24, 40)))
            for day, title in events
        ]
        title, time = (
            seed.choice("title", TITLES),
            f"{stream.randint(13, 16)}:{stream.choice(['00', '15', '30', '45'])}",
        )
        monday = f"{day_and_month(week[0])} {week[0].year}"
        return Plan(title=title, time=time, monday=monday, day=free.date(), booked=booked)

    def prepare(self, state: AndroidState) -> None:
        super().prepare(state)
        with state.packages[APP.package].changing(Diary) as diary:
            diary.appointments += self.plan.booked

    @milestone(100)
    def booked_on_the_free_day(self) -> Check:
        """It is the only change to the calendar."""
        start = datetime.fromisoformat(f"{self.plan.day} {self.plan.time}").replace(tzinfo=UTC)
        return self.diary_differs_by(added=[Appointment(title=self.plan.title, start=start)])

    def _days(self) -> list[str]:
        monday = datetime.strptime(self.plan.monday, "%d %B %Y").replace(tzinfo=UTC)
        return [day_and_month(monday + timedelta(days=each)) for each in range(7)]

    @solution
    async def look_at_each_day(self, user: User) -> None:
        day = await driver.find_free_afternoon(user, self._days())
        await driver.add_event(user, self.plan.title, day, self.plan.time)

    @mistake(score=0)
    async def books_both_ends_of_the_week(self, user: User) -> None:
        for day in self._days()[::6]:
            await driver.add_event(user, self.plan.title, day, self.plan.time)
