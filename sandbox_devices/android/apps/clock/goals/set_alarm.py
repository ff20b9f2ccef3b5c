from pesterbox.authoring import BaseModel, Check, HasOtherValues, Seed, User
from pesterbox.authoring import milestone, mistake, solution
from sandbox_devices.android.apps.clock import driver
from sandbox_devices.android.apps.clock.goals._alarms import AlarmGoal

LABELS = ("Airport run", "Fishing trip", "Market stall", "Early ferry", "Hill walk")
TIMES = [f"0{hour}:{minute}" for hour in (4, 5) for minute in range(10, 60, 5)]


class Plan(BaseModel):
    label: str
    time: str


class SetAlarm(AlarmGoal[Plan], HasOtherValues):
    id = "clock.set-alarm"
    title = "Set a labelled alarm that rings once"
    job = "create"
    goal = "In Clock, add a one-off alarm for {time}, with the label “{label}”. Leave my other alarms as they are."

    def make_plan(self, seed: Seed) -> Plan:
        return Plan(label=seed.choice("label", LABELS), time=seed.choice("time", TIMES))

    def other_values(self, seed: Seed) -> dict[str, str]:
        others = [each for each in TIMES if each != self.plan.time]
        return {"time": seed.choice("other time", others)}

    @milestone(100)
    def alarm_set(self) -> Check:
        """It is on, and is the only change to the alarms."""
        return self.alarms_differ_by(added=[f"{self.plan.time} {self.plan.label} (Once, on)"])

    @solution
    async def add(self, user: User) -> None:
        await driver.add_alarm(user, self.plan.time, self.plan.label)

    @mistake(score=0)
    async def sets_it_for_the_afternoon(self, user: User) -> None:
        await driver.add_alarm(user, "16:30", self.plan.label)
