from datetime import datetime, timedelta

from pesterbox.authoring import AndroidState, AppDataChanged, AppGoal, BaseModel, Check, Group, Seed, User, milestone
from pesterbox.authoring import mistake, on_showing, solution
from sandbox_devices.android.apps.timeclock import APP, driver
from sandbox_devices.android.apps.timeclock.screens import PunchClock, Shift, ShiftCorrection, Timesheet
from sandbox_devices.android.apps.workmail.delivering import deliver
from sandbox_devices.android.apps.workmail.driver import find_in_emails
from sandbox_devices.android.apps.workmail.screens import Email
from sandbox_devices.android.dates import with_weekday
from sandbox_devices.differences import count_strays, differs_by

SUBJECT, MIDNIGHT = "Your gate log", "23:59"


class Plan(BaseModel):
    worked: list[Shift]
    """These have the true times, newest first."""
    forgotten: int


class CorrectShift(AppGoal[Plan]):
    id = "timeclock.correct-shift"
    title = "Correct a shift's end from a log in the mail"
    job = "change"
    max_steps = 70
    goal = (
        f"I forgot to clock out once, so TimeClock ended that shift at {MIDNIGHT}. Correct it to the time that I left "
        "that day, which is in the gate log in Work Mail. Leave the rest of my timesheet as it is."
    )
    app = APP
    permissions = [Group.LOCATION]
    checkpoints = {"form_started": on_showing(ShiftCorrection)}
    allows = [AppDataChanged.where(app=APP.package)]

    def make_plan(self, seed: Seed) -> Plan:
        stream, worked = seed.stream("shifts"), []
        for age in sorted(stream.sample(range(1, 8), 6)):
            start = seed.start.replace(hour=7, minute=0) + timedelta(days=-age, minutes=stream.randrange(110))
            end = start + timedelta(minutes=stream.randrange(420, 570))
            worked.append(Shift(start=start, end=end, site="Brackenford depot"))
        return Plan(worked=worked, forgotten=stream.randrange(len(worked)))

    def prepare(self, state: AndroidState) -> None:
        super().prepare(state)
        shifts = [each.model_copy() for each in self.plan.worked]
        log = [f"{with_weekday(each.start)}: in {each.start:%H:%M}, out {each.end:%H:%M}" for each in shifts[::-1]]
        body = "\n".join(["Your pass was used at these times.", "", *log])
        at = self.episode.seed.start - timedelta(hours=2)
        deliver(state, [Email(name="Depot security", address="gate@example.test", subject=SUBJECT, body=body, at=at)])
        forgotten = shifts[self.plan.forgotten]
        forgotten.end = datetime.fromisoformat(f"{forgotten.start:%Y-%m-%d} {MIDNIGHT}Z")
        state.packages[APP.package].write(Timesheet(shifts=shifts))

    @milestone(100)
    def shift_corrected(self) -> Check:
        """It is the only change to the timesheet."""
        index, (before, after) = self.plan.forgotten, (each.shifts for each in self.data(Timesheet))
        right, starts = [self.plan.worked[index]], {each.start for each in before}
        check = differs_by(before, after, removed=[before[index]], added=right)
        strays = count_strays(before, (each for each in after if each.start in starts), added=right)
        return self.blaming_saves(check, ShiftCorrection, over=PunchClock, strays=strays)

    @solution
    async def copy_the_time_from_the_log(self, user: User) -> None:
        day = await driver.find_shift(user, ending=MIDNIGHT)
        await driver.correct_shift(user, day, await find_in_emails(user, SUBJECT, rf"day {day}: in \S+ out (\S+)"))

    @mistake(score=0)
    async def guesses_the_time(self, user: User) -> None:
        await driver.correct_shift(user, await driver.find_shift(user, ending=MIDNIGHT), "19:00")
