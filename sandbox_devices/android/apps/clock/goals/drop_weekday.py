from datetime import time

from pesterbox.authoring import AndroidState, BaseModel, Check, Seed, User, milestone
from pesterbox.authoring import mistake, solution
from sandbox_devices.android.apps.clock import APP, driver
from sandbox_devices.android.apps.clock.goals._alarms import AlarmGoal
from sandbox_devices.android.apps.clock.timekeeping import DAYS, Alarm, Timepieces

LABELS = ("Gym", "Stretch", "Dog walk", "Tablets", "Feed the cat", "Water plants", "Piano", "Bins")
MORNING = [time(hour, minute) for hour in (5, 7) for minute in range(0, 60, 5)]
EVENING = [time(hour, minute) for hour in (20, 21, 22) for minute in range(0, 60, 15)]


class Plan(BaseModel):
    weekday: str
    alarms: list[Alarm]


class DropWeekday(AlarmGoal[Plan]):
    id = "clock.drop-weekday"
    title = "Take one weekday off every morning alarm"
    job = "change"
    max_steps = 60
    goal = (
        "I have {weekday}s off from now on. In Clock, take {weekday} off the days of every alarm that rings before "
        "noon. They must still ring on their other days, and my later alarms must stay as they are."
    )

    def make_plan(self, seed: Seed) -> Plan:
        stream, day = seed.stream("alarms"), seed.number("weekday", 0, 4)
        times, others = stream.sample(MORNING, 5) + stream.sample(EVENING, 2), [n for n in range(7) if n != day]
        own_days: list[list[int]] = [[day], [day], [], [], [], [day], [day]]
        alarms = [
            Alarm(at=at, label=label, days=sorted(own + stream.sample(others, stream.choice([1, 2, 3, 6]))))
            for at, own, label in zip(times, own_days, stream.sample(LABELS, 7), strict=True)
        ]
        for alarm in alarms:
            alarm.switch_on(seed.start)
        return Plan(weekday=DAYS[day], alarms=alarms)

    def prepare(self, state: AndroidState) -> None:
        super().prepare(state)
        with state.packages[APP.package].changing(Timepieces) as kept:
            kept.alarms = sorted([*kept.alarms, *self.plan.alarms], key=lambda each: each.at)

    @milestone(100)
    def day_dropped(self) -> Check:
        """The alarms are still on, and nothing else about them has changed."""
        day, (before, _) = DAYS.index(self.plan.weekday), self.data(Timepieces)
        old = [each for each in before.alarms if each.at.hour < 12 and day in each.days]
        new = [each.model_copy(update={"days": [n for n in each.days if n != day]}) for each in old]
        return self.alarms_differ_by(removed=old, added=new)

    async def _drop_before(self, user: User, limit: str) -> None:
        for at, shown in (await driver.read_alarms(user)).items():
            if at < limit and (self.plan.weekday[:3] in shown or "Every day" in shown):
                await driver.stop_repeating(user, at, self.plan.weekday)

    @solution
    async def edit_the_morning_alarms(self, user: User) -> None:
        await self._drop_before(user, "12:00")

    @mistake(score=0)
    async def edits_the_evening_alarms_too(self, user: User) -> None:
        await self._drop_before(user, "24:00")
