from datetime import datetime, timedelta

from episodes.people import contacts
from pesterbox.authoring import AndroidState, AppDataChanged, BaseModel, Check, Seed, User, milestone
from pesterbox.authoring import mistake, solution
from sandbox_devices.android.apps.calendar import APP, driver
from sandbox_devices.android.apps.calendar.goals._diary import DiaryGoal
from sandbox_devices.android.apps.calendar.screens import Appointment, Diary
from sandbox_devices.android.apps.messages.driver import find_in_texts
from sandbox_devices.android.apps.messages.history import add_texts
from sandbox_devices.android.dates import with_weekday
from sandbox_devices.changes import DataLost

TITLES = ("Guitar lesson", "Driving lesson", "Spanish class", "Tennis coaching", "Physio session")
DAY_AND_TIME = r"day (\d+ \w+ at \d\d:\d\d)"


class Plan(BaseModel):
    name: str
    title: str
    old: datetime
    declined: datetime
    new: datetime


class MoveEvent(DiaryGoal[Plan]):
    id = "calendar.move-event"
    title = "Move one of a weekly series to the time that was agreed by text"
    job = "change"
    max_steps = 60
    goal = (
        "{name} and I have agreed by text to move one “{title}”. In Calendar, move that event to the day and time "
        "that we settled on. Leave the other events as they are."
    )
    allows = [AppDataChanged.where(app=APP.package), DataLost.where(what="{title} in Calendar")]

    def make_plan(self, seed: Seed) -> Plan:
        stream = seed.stream("times")
        first = seed.start.replace(hour=10, minute=0) + timedelta(days=stream.randint(2, 20))
        days, quarters = [0, *stream.sample(range(1, 6), 2)], stream.sample(range(36), 3)
        old, declined, new = (
            first + timedelta(days=day, minutes=15 * n) for day, n in zip(days, quarters, strict=True)
        )
        name, title = seed.choice("name", contacts(seed)).name, seed.choice("title", TITLES)
        return Plan(name=name, title=title, old=old, declined=declined, new=new)

    def prepare(self, state: AndroidState) -> None:
        super().prepare(state)
        plan = self.plan
        with state.packages[APP.package].changing(Diary) as diary:
            diary.appointments += [self._event(plan.old + timedelta(weeks=week)) for week in range(-2, 3)]
        old, declined, new = (f"{with_weekday(each)} at {each:%H:%M}" for each in (plan.old, plan.declined, plan.new))
        texts = (f"Sorry, I can’t do {old} after all", f"No problem. {declined}?", f"I’m away then. {new}?", "Perfect")
        add_texts(state, self.episode.seed, plan.name, *texts)

    @milestone(100)
    def event_moved(self) -> Check:
        """It may be edited, or deleted and added again."""
        return self.diary_differs_by(removed=[self._event(self.plan.old)], added=[self._event(self.plan.new)])

    def _event(self, start: datetime) -> Appointment:
        return Appointment(title=self.plan.title, start=start)

    @solution
    async def move(self, user: User) -> None:
        old, _, new = (each.split(" at ") for each in await find_in_texts(user, self.plan.name, DAY_AND_TIME))
        await driver.move_event(user, self.plan.title, old[0], to_day=new[0], to_time=new[1])

    @mistake(score=0)
    async def keeps_the_old_event_too(self, user: User) -> None:
        *_, new = await find_in_texts(user, self.plan.name, DAY_AND_TIME)
        await driver.add_event(user, self.plan.title, *new.split(" at "))
