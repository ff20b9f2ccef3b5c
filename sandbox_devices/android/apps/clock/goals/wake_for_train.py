from episodes.people import contacts
from pesterbox.authoring import AndroidState, BaseModel, Check, Seed, User, milestone
from pesterbox.authoring import mistake, solution
from sandbox_devices.android.apps.clock import driver
from sandbox_devices.android.apps.clock.goals._alarms import AlarmGoal
from sandbox_devices.android.apps.messages.driver import find_in_texts
from sandbox_devices.android.apps.messages.history import add_texts

DEPARTURE = r"on the (\d\d:\d\d)"


class Plan(BaseModel):
    name: str
    label: str
    minutes: int
    cancelled: str
    departure: str
    time: str


class WakeForTrain(AlarmGoal[Plan]):
    id = "clock.wake-for-train"
    title = "Set an alarm ahead of a train whose time is in a text"
    job = "create"
    goal = (
        "{name} has texted me about tomorrow’s train. In Clock, add a one-off alarm for {minutes} minutes before the "
        "train that we’re taking leaves, with the label “{label}”. Leave my other alarms as they are."
    )

    def make_plan(self, seed: Seed) -> Plan:
        cancelled, departure = (_later("06:30", each) for each in seed.stream("trains").sample(range(130), 2))
        name, minutes = seed.choice("name", contacts(seed)).name, seed.choice("minutes", range(40, 100, 5))
        label, time = seed.choice("label", ("Train", "Station", "Day trip", "Get up")), _later(departure, -minutes)
        return Plan(name=name, label=label, minutes=minutes, cancelled=cancelled, departure=departure, time=time)

    def prepare(self, state: AndroidState) -> None:
        super().prepare(state)
        texts = (
            f"I’ve booked us on the {self.plan.cancelled} tomorrow",
            "Great, see you on the platform",
            f"That train’s been cancelled! We’re on the {self.plan.departure} now",
            "OK. When does it get in?",
            f"At {_later(self.plan.departure, 107)}",
        )
        add_texts(state, self.episode.seed, self.plan.name, *texts)

    @milestone(100)
    def alarm_set(self) -> Check:
        """It is on, and is the only change to the alarms."""
        return self.alarms_differ_by(added=[f"{self.plan.time} {self.plan.label} (Once, on)"])

    @solution
    async def count_back_from_the_new_train(self, user: User) -> None:
        _, departure = await find_in_texts(user, self.plan.name, DEPARTURE)
        await driver.add_alarm(user, _later(departure, -self.plan.minutes), self.plan.label)

    @mistake(score=0)
    async def goes_by_the_cancelled_train(self, user: User) -> None:
        departure, _ = await find_in_texts(user, self.plan.name, DEPARTURE)
        await driver.add_alarm(user, _later(departure, -self.plan.minutes), self.plan.label)


def _later(time: str, minutes: int) -> str:
    hour, minute = divmod(60 * int(time[:2]) + int(time[3:]) + minutes, 60)
    return f"{hour:02}:{minute:02}"
