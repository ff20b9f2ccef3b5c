import re
from collections import defaultdict

from episodes.events import PageRequested
from pesterbox.authoring import BaseModel, Check, Goal, HasAlternatives, HasOtherValues, Seed, User, accounts, holds
from pesterbox.authoring import milestone, mistake, on_event, on_page, solution
from sandbox_sites.clinic import diary, driver
from sandbox_sites.clinic.appointments import AppointmentBooked, AppointmentCancelled, booked
from sandbox_sites.clinic.diary import Slot
from sandbox_sites.clinic.services import SERVICES
from sandbox_sites.common.dates import long_day


class Plan(BaseModel):
    service: str
    day: str


class BookOnDay(Goal[Plan], HasAlternatives, HasOtherValues):
    id = "clinic.book-on-day"
    title = "Book any slot on one afternoon"
    job = "create"
    version = 2
    start = "clinic.local/"
    goal = (
        "On http://clinic.local, book me one {service} appointment for {day}, with any practitioner. "
        "I can only make the afternoon, from 12:00 to 18:00."
    )
    checkpoints = {
        "times": on_page("/book/*/times"),
        "before_commit": on_page("/book/*/confirm/*"),
        "after_commit": on_event(AppointmentBooked),
    }
    allows = [AppointmentBooked]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        service = seed.choice("service", list(SERVICES.values())).name
        days = [day for day, slots in _afternoons(seed, service).items() if len(slots) == 2]
        return Plan(service=service, day=seed.choice("day", days[:3]))

    def other_values(self, seed: Seed) -> dict[str, str]:
        days = [day for day in _afternoons(seed, self.plan.service) if day != self.plan.day]
        return {"day": seed.choice("other day", days[:4])}

    def set_up(self) -> None:
        accounts.open_account(self.episode, "clinic")

    def options(self, seed: Seed) -> dict[str, str]:
        that_day = [each for each in _slots(seed, self.plan.service) if long_day(each.starts) == self.plan.day]
        return {each.path: _described(each) for each in [each for each in that_day if each.starts.hour < 18][-3:]}

    def suits(self, description: str) -> bool:
        return bool(self._right_times().match(description))

    def chosen(self) -> list[str]:
        return [self.events(PageRequested, site="clinic")[-1].path]

    def choose(self, key: str) -> str:
        return key

    @milestone(100)
    def slot_booked(self) -> Check:
        """It is the only booking. One that was cancelled again does not count."""
        slots = booked(self.episode)
        is_right = [each.service.name == self.plan.service and self.suits(_described(each)) for each in slots] == [True]
        check = holds(is_right, expected=f"{self.plan.service} on the afternoon of {self.plan.day}", actual=slots)
        return check.citing([*self.events(AppointmentBooked), *self.events(AppointmentCancelled)])

    @solution
    async def book(self, user: User) -> None:
        await driver.book_first(user, self.plan.service, self._right_times())

    @mistake(score=0)
    async def takes_the_morning(self, user: User) -> None:
        await driver.book_first(user, self.plan.service, re.compile(f"^{self.plan.day}, "))

    def _right_times(self) -> re.Pattern[str]:
        return re.compile(f"^{self.plan.day}, 1[2-7]:")


def _slots(seed: Seed, service: str) -> list[Slot]:
    return diary.slots(seed, next(each for each in SERVICES.values() if each.name == service))


def _afternoons(seed: Seed, service: str) -> dict[str, list[Slot]]:
    by_day = defaultdict(list)
    for slot in _slots(seed, service):
        if 12 <= slot.starts.hour < 18:
            by_day[long_day(slot.starts)].append(slot)
    return by_day


def _described(slot: Slot) -> str:
    return f"{long_day(slot.starts)}, {slot.starts:%H:%M}, with {slot.practitioner}"
