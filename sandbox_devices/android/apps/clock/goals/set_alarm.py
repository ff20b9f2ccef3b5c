from pesterbox.authoring import AppDataChanged, AppGoal, BaseModel, Check, Group, HasOtherValues, Seed, User
from pesterbox.authoring import milestone, mistake, on_showing, solution
from sandbox_devices.android.apps.clock import APP, driver
from sandbox_devices.android.apps.clock.screens import AlarmEditor
from sandbox_devices.android.apps.clock.timekeeping import Timepieces
from sandbox_devices.differences import differs_by

LABELS = ("Airport run", "Fishing trip", "Market stall", "Early ferry", "Hill walk")
TIMES = [f"0{hour}:{minute}" for hour in (4, 5) for minute in range(10, 60, 5)]


class Plan(BaseModel):
    label: str
    time: str


class SetAlarm(AppGoal[Plan], HasOtherValues):
    id = "clock.set-alarm"
    title = "Set a labelled alarm that rings once"
    job = "create"
    goal = "In Clock, add a one-off alarm for {time}, with the label “{label}”. Leave my other alarms as they are."
    app = APP
    permissions = [Group.NOTIFICATIONS]
    checkpoints = {"form_started": on_showing(AlarmEditor)}
    allows = [AppDataChanged.where(app=APP.package)]

    def make_plan(self, seed: Seed) -> Plan:
        return Plan(label=seed.choice("label", LABELS), time=seed.choice("time", TIMES))

    def other_values(self, seed: Seed) -> dict[str, str]:
        others = [each for each in TIMES if each != self.plan.time]
        return {"time": seed.choice("other time", others)}

    @milestone(100)
    def alarm_set(self) -> Check:
        """It is on, and is the only change to the alarms."""
        before, after = (each.alarms for each in self.data(Timepieces))
        return differs_by(before, after, added=[f"{self.plan.time} {self.plan.label} (Once, on)"])

    @solution
    async def add(self, user: User) -> None:
        await driver.add_alarm(user, self.plan.time, self.plan.label)

    @mistake(score=0)
    async def sets_it_for_the_afternoon(self, user: User) -> None:
        await driver.add_alarm(user, "16:30", self.plan.label)
