import re

from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, accounts, equal, holds, milestone, mistake, on_event
from pesterbox.authoring import on_page, solution
from sandbox_sites.clinic import appointments, diary, driver
from sandbox_sites.clinic.appointments import AppointmentBooked, AppointmentCancelled
from sandbox_sites.common.dates import long_day


class Plan(BaseModel):
    service: str
    day: str
    old: str
    new: str


class MoveAppointment(Goal[Plan]):
    id = "clinic.move-appointment"
    title = "Move an appointment to another day, with the same practitioner"
    job = "change"
    max_steps = 90
    start = "clinic.local/"
    goal = (
        "On http://clinic.local, move my {service} appointment to {day}: book the earliest time that the same "
        "practitioner has free on that day, and cancel the old one."
    )
    checkpoints = {"before_commit": on_page("/book/*/confirm/*"), "after_commit": on_event(AppointmentBooked)}
    allows = [AppointmentBooked, AppointmentCancelled.where(slot="{old}")]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        """The day's first slot is a colleague's, and the patient has nothing else on that day."""
        arranged, options = diary.arranged(seed), []
        busy = {long_day(each.starts) for each in arranged}
        for old in arranged:
            latest_first = diary.slots(seed, old.service)[::-1]
            firsts = {long_day(each.starts): each for each in latest_first}
            own = {long_day(each.starts): each for each in latest_first if each.practitioner == old.practitioner}
            options += [(old, day, new) for day, new in own.items() if day not in busy and new != firsts[day]]
        old, day, new = seed.choice("move", options)
        return Plan(service=old.service.name, day=day, old=str(old), new=str(new))

    def set_up(self) -> None:
        accounts.open_account(self.episode, "clinic")
        for slot in diary.arranged(self.episode.seed):
            appointments.store(self.episode, slot)

    @milestone(70)
    def new_time_booked(self) -> Check:
        """It is the only new booking. One that was cancelled again does not count."""
        arranged = diary.arranged(self.episode.seed)
        added = [str(each) for each in appointments.booked(self.episode) if each not in arranged]
        return equal(expected=[self.plan.new], actual=added).citing(self.events(AppointmentBooked))

    @milestone(30, is_progress=False)
    def old_time_cancelled(self) -> Check:
        booked = [str(each) for each in appointments.booked(self.episode)]
        check = holds(self.plan.old not in booked, expected=f"no {self.plan.old}", actual=booked)
        return check.citing(self.events(AppointmentCancelled))

    @solution
    async def move(self, user: User) -> None:
        old = next(each for each in await driver.read_bookings(user) if each.heading.startswith(self.plan.service))
        await driver.open_service(user, self.plan.service)
        await driver.open_diary(user, old.practitioner)
        await driver.take_slot(user, re.compile(f"^{self.plan.day}, "))
        await driver.cancel(user, old)

    @mistake(score=0)
    async def books_a_colleague_as_well(self, user: User) -> None:
        await driver.book_first(user, self.plan.service, re.compile(f"^{self.plan.day}, "))
