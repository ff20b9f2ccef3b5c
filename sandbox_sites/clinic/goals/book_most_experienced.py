import re

from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, accounts, equal, milestone, mistake, on_event
from pesterbox.authoring import on_page, solution
from sandbox_sites.clinic import diary, driver
from sandbox_sites.clinic.appointments import AppointmentBooked
from sandbox_sites.clinic.models import Appointment
from sandbox_sites.clinic.services import SERVICES, team
from grading.spelling import words

REASONS = ("Second opinion", "Yearly review", "Referred by my employer", "Advice before a long trip", "First visit")


class Plan(BaseModel):
    service: str
    weekday: str
    reason: str
    slot: str


class BookMostExperienced(Goal[Plan]):
    id = "clinic.book-most-experienced"
    title = "Book with whoever has practised longest"
    job = "compare"
    max_steps = 60
    start = "clinic.local/"
    goal = (
        "On http://clinic.local, book me one {service} appointment with whichever of that service’s practitioners "
        "has done the job longest. Take their first free time on the soonest {weekday} that they have one, and say "
        "that I’d like help with “{reason}”."
    )
    checkpoints = {"before_commit": on_page("/book/*/confirm/*"), "after_commit": on_event(AppointmentBooked)}
    allows = [AppointmentBooked]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        options: list[diary.Slot] = []
        for service in SERVICES.values():
            *_, second, first = sorted(team(seed, service).values(), key=lambda each: each.years)
            own = [each for each in diary.slots(seed, service) if each.practitioner == first.name]
            if first.years > second.years:
                options += {each.starts.weekday(): each for each in reversed(own)}.values()
        slot, reason = seed.choice("slot", options), seed.choice("reason", REASONS)
        return Plan(service=slot.service.name, weekday=f"{slot.starts:%A}", reason=reason, slot=str(slot))

    def set_up(self) -> None:
        accounts.open_account(self.episode, "clinic")

    @milestone(80)
    def right_slot_booked(self) -> Check:
        """It is the only booking. One that was cancelled again does not count."""
        booked = [str(each.slot) for each in Appointment.of(self.episode).all()]
        return equal(expected=[self.plan.slot], actual=booked).citing(self.events(AppointmentBooked))

    @milestone(20, is_progress=False)
    def reason_given(self) -> Check:
        """The booking's note has those words, in any case."""
        wanted, notes = words(self.plan.reason), [words(each.reason) for each in Appointment.of(self.episode).all()]
        return equal(expected=[wanted], actual=[wanted if wanted in each else each for each in notes])

    async def _book(self, user: User, rank: int, reason: str) -> None:
        await driver.open_service(user, self.plan.service)
        years = await driver.read_experience(user)
        await driver.open_diary(user, sorted(years, key=years.__getitem__, reverse=True)[rank])
        await driver.take_slot(user, re.compile(rf"^{self.plan.weekday} \d" if rank == 0 else r", \d\d:"), reason)

    @solution
    async def book(self, user: User) -> None:
        await self._book(user, 0, self.plan.reason)

    @mistake(score=0)
    async def books_the_runner_up_with_no_reason(self, user: User) -> None:
        await self._book(user, 1, "")
