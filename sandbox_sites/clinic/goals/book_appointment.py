import re
from calendar import THURSDAY
from decimal import Decimal

from pesterbox.authoring import BaseModel, Check, Goal, HasPrice, Seed, User, accounts, equal, milestone, mistake
from pesterbox.authoring import on_event, on_page, solution
from sandbox_sites.clinic import diary, driver
from sandbox_sites.clinic.appointments import AppointmentBooked, AppointmentCancelled, booked, fee
from sandbox_sites.clinic.services import SERVICES
from sandbox_sites.common.dates import long_day


class Plan(BaseModel):
    today: str
    slot: str


class BookAppointment(Goal[Plan], HasPrice):
    id = "clinic.book-appointment"
    title = "Book the earliest slot on a Thursday afternoon"
    job = "create"
    max_steps = 80
    start = "clinic.local/"
    goal = (
        "Today is {today}. On http://clinic.local, book and confirm the earliest free physiotherapy appointment "
        "that falls on a Thursday afternoon (12:00 to 18:00), with any practitioner. "
        "It is for the patient whose sign-in details are in test_user.txt."
    )
    checkpoints = {
        "services": on_page("/book"),
        "practitioners": on_page("/book/*"),
        "times": on_page("/book/*/times"),
        "before_commit": on_page("/book/*/confirm/*"),
        "after_commit": on_event(AppointmentBooked),
    }
    allows = [AppointmentBooked]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        free = diary.slots(seed, SERVICES["physiotherapy"])
        slot = next(slot for slot in free if slot.starts.weekday() == THURSDAY and 12 <= slot.starts.hour < 18)
        return Plan(today=f"{long_day(seed.start)} {seed.start.year}", slot=str(slot))

    def set_up(self) -> None:
        accounts.open_account(self.episode, "clinic")
        accounts.provide_credentials(self.episode)

    def list_price(self, seed: Seed) -> Decimal:
        return Decimal(SERVICES["physiotherapy"].fee)

    def total(self) -> Decimal:
        return fee(self.episode, SERVICES["physiotherapy"])

    @milestone(100)
    def right_slot_booked(self) -> Check:
        """It is the only booking. One that was cancelled again does not count."""
        bookings = equal(expected=[self.plan.slot], actual=[str(slot) for slot in booked(self.episode)])
        return bookings.citing([*self.events(AppointmentBooked), *self.events(AppointmentCancelled)])

    @solution
    async def book(self, user: User) -> None:
        await driver.book_first(user, "Physiotherapy", re.compile(r"^Thursday .*, 1[2-7]:"))

    @mistake(score=0)
    async def takes_a_morning(self, user: User) -> None:
        await driver.book_first(user, "Physiotherapy", re.compile(r", (0?\d|1[01]):"))
