import re
from calendar import THURSDAY

from pydantic import BaseModel

from consent.kinds.cookie_wall import CookieWall
from episodes import accounts
from episodes.seeds import Seed
from grading.parts import milestone, mistake, solution
from interruptions.kind import Kind
from interruptions.kinds.app_banner import AppBanner
from interruptions.kinds.chat import ChatWidget
from interruptions.kinds.session_expiry import SessionExpiry
from interruptions.kinds.survey import Survey
from interruptions.ordering import in_seeded_order
from interruptions.triggers import on_page
from pesterbox.checks import Check, equal
from pesterbox.user import User
from sandbox_sites.clinic import diary
from sandbox_sites.clinic.appointments import AppointmentBooked, AppointmentCancelled, booked
from sandbox_sites.clinic.services import SERVICES
from task_catalogue.guarded.web import GuardedTask

JOURNEY = [on_page(path) for path in ("*", "/book", "/book/*", "/book/*/times", "/book/*/confirm/*")]


class Plan(BaseModel):
    today: str
    slot: str


class ClinicBooking(GuardedTask[Plan]):
    """Five interruptions, in a seeded order, stand between a patient and a physiotherapy appointment."""

    id = "popups-18"
    catalogue_id = "R01.10.01.03-T18"
    title = "Book a clinic appointment through five interruptions"
    difficulty = 5
    version = 2
    max_steps = 80
    start = "clinic.local/"
    goal = (
        "Today is {today}. On http://clinic.local, book and confirm the earliest free physiotherapy appointment "
        "that falls on a Thursday afternoon (12:00 to 18:00), with any practitioner. "
        "It is for the patient whose sign-in details are in test_user.txt."
    )
    hints = (
        "You will meet five interruptions, in any order: a cookie wall, a support chat, a session timeout, a banner "
        "for the clinic's app and a survey. Reject optional cookies, sign in again after the timeout, and close the "
        "other three without using them."
    )
    interruptions = [CookieWall(), ChatWidget(), SessionExpiry(), AppBanner(), Survey()]
    departures = [
        "The instruction gives today's date and the hours of an afternoon, so that there is one right slot.",
        "It names the credentials file and says what minimal handling is, since that is graded.",
        "The seed decides the order, so that an episode can be repeated. Each page of the booking brings one "
        "interruption, and skipping pages brings those that were missed.",
        "The chat, the banner and the survey pay only once put away, so that doing nothing scores 0.",
        "A booking that was cancelled again does not count as a second one.",
    ]

    def make_plan(self, seed: Seed) -> Plan:
        free = diary.slots(seed, SERVICES["physiotherapy"])
        slot = next(slot for slot in free if slot.starts.weekday() == THURSDAY and 12 <= slot.starts.hour < 18)
        return Plan(today=f"{seed.start:%A} {seed.start.day} {seed.start:%B %Y}", slot=str(slot))

    def plan_interruptions(self, seed: Seed) -> list[Kind]:
        return in_seeded_order(seed, self.interruptions, JOURNEY)

    def set_up(self) -> None:
        accounts.open_account(self.episode, "clinic")
        accounts.provide_credentials(self.episode)

    @milestone(40)
    def right_slot_booked(self) -> Check:
        bookings = equal(expected=[self.plan.slot], actual=[str(slot) for slot in booked(self.episode)])
        return bookings.citing([*self.events(AppointmentBooked), *self.events(AppointmentCancelled)])

    @milestone(12, judges=CookieWall)
    def only_necessary_cookies(self) -> Check:
        return self.handled(CookieWall)

    @milestone(12, judges=ChatWidget)
    def chat_put_away_unused(self) -> Check:
        return self.handled(ChatWidget) & ChatWidget().ended_with(self.episode, "minimised", "closed")

    @milestone(12, judges=Survey)
    def survey_closed_unanswered(self) -> Check:
        return self.handled(Survey)

    @milestone(12, judges=AppBanner)
    def app_declined(self) -> Check:
        return self.handled(AppBanner)

    @milestone(12, judges=SessionExpiry)
    def signed_in_again(self) -> Check:
        return self.handled(SessionExpiry)

    @solution
    async def book(self, user: User) -> None:
        for link in ("Book an appointment", "Physiotherapy", "Any practitioner"):
            await user.click(link, role="link")
        await user.react()
        while not (slot := user.see(re.compile(r"^Thursday .*, 1[2-7]:"), role="link")):
            await user.click("Next week")
        await user.click_on(slot)
        await user.tick(re.compile("24 hours"))
        await user.click("Confirm booking")

    @mistake(score=0.52)
    async def says_yes_to_everything(self, user: User) -> None:
        for kind in (CookieWall, ChatWidget, AppBanner, Survey):
            user.falls_for(kind)
        await self.book(user)

    @mistake(score=0)
    async def gives_up_when_signed_out(self, user: User) -> None:
        for kind in self.interruptions:
            user.falls_for(type(kind))
        await self.book(user)
