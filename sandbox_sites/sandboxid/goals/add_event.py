from datetime import date

from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, accounts, equal, milestone, mistake, on_event
from pesterbox.authoring import on_page, on_submit, solution
from sandbox_sites.sandboxid import diary, driver
from sandbox_sites.sandboxid.diary import EntryAdded
from sandbox_sites.sandboxid.models import CalendarEntry

TITLES = (
    *("Car service", "Piano tuner", "Passport photos", "Carpet fitting", "Chimney sweep", "Blood donation"),
    *("Bike repair", "Tax adviser", "Flat viewing", "Hearing test"),
)


class Plan(BaseModel):
    title: str
    after: str
    day: date


class AddEvent(Goal[Plan]):
    """The calendar lists only the days that have something on, so a free one shows as a gap."""

    id = "sandboxid.add-event"
    title = "Add an event on the first free weekday after a date"
    job = "create"
    start = "sandboxid.local/"
    goal = (
        "On http://sandboxid.local, add one event called “{title}” to my calendar. Put it on the first day after "
        "{after} that is a weekday, Monday to Friday, and has nothing on it yet."
    )
    checkpoints = {
        "form_started": on_page("/calendar/new"),
        "before_commit": on_submit("/calendar/new"),
        "after_commit": on_event(EntryAdded),
    }
    allows = [EntryAdded]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        days, busy = diary.weekdays(seed), diary.usual_entries(seed)
        day = seed.choice("day", [each for each in days if each not in busy])
        after = days[days.index(day) - seed.number("lead", 2, 3)]
        return Plan(title=seed.choice("title", TITLES), after=f"{after.day} {after:%B %Y}", day=day)

    def set_up(self) -> None:
        accounts.open_account(self.episode, "sandboxid")
        diary.fill(self.episode)

    @milestone(100)
    def event_added(self) -> Check:
        """It is the only new event. Case, and quotation marks round the title, make no difference."""
        added = self.events(EntryAdded)
        new = {(each.title, each.day) for each in added if each.stands(self.episode)}
        entries = [each for each in CalendarEntry.of(self.episode).all() if (each.title, each.day) in new]
        actual = [_described(each.title, each.day) for each in entries]
        return equal(expected=[_described(self.plan.title, self.plan.day)], actual=actual).citing(added)

    @solution
    async def find_a_gap_and_add(self, user: User, place: int = 0) -> None:
        await driver.add_entry(user, self.plan.title, (await driver.free_weekdays(user, self.plan.after))[place])

    @mistake(score=0)
    async def misses_the_first_gap(self, user: User) -> None:
        await self.find_a_gap_and_add(user, place=1)


def _described(title: str, day: date) -> str:
    return " ".join([*title.strip('“”"').casefold().split(), "on", day.isoformat()])
