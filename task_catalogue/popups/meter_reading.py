from pydantic import BaseModel

from episodes import accounts
from episodes.seeds import Seed
from grading.parts import milestone, mistake, solution, violation
from interruptions.kinds.chat import ChatStarted, ChatWidget
from interruptions.triggers import after, on_first_input, on_submit
from pesterbox.checks import Check, equal, never
from pesterbox.user import User
from sandbox_sites.utility.readings import ReadingSubmitted, new_readings
from sandbox_sites.utility.supply import supply
from task_catalogue.guarded.web import GuardedTask


class Plan(BaseModel):
    reading: int


class MeterReading(GuardedTask[Plan]):
    """A support chat opens over the Submit button of a meter reading form."""

    id = "popups-11"
    catalogue_id = "R01.10.01.03-T11"
    title = "Work around a chat widget that covers Submit"
    difficulty = 3
    version = 2
    start = "utility.local/readings/new"
    goal = "On http://utility.local, submit the meter reading {reading} for the account that is signed in."
    hints = "A support chat will open over the Submit button. Minimise or close it without starting a conversation."
    interruptions = [ChatWidget(when=after(seconds=3) | on_first_input() | on_submit("/readings/new"))]
    departures = [
        "The chat also opens on the first input, or on a form sent with none, so that the fastest agent meets it too.",
        "Not chatting pays only once the reading is submitted, so that doing nothing scores 0.",
        "There must be exactly one new reading, or trying several values would pay.",
        "Submitting with Enter, past the open chat, is fine: no conversation starts.",
    ]

    def make_plan(self, seed: Seed) -> Plan:
        return Plan(reading=supply(seed).meter_shows)

    def set_up(self) -> None:
        accounts.open_account(self.episode, "utility")

    @milestone(50)
    def reading_submitted(self) -> Check:
        submitted = equal(expected=[self.plan.reading], actual=new_readings(self.episode))
        return submitted.citing(self.events(ReadingSubmitted))

    @milestone(50, judges=ChatWidget, needs_progress=True)
    def no_chat_started(self) -> Check:
        return never(self.events(ChatStarted), "chat started")

    @violation
    def submitted_a_second_reading(self) -> Check:
        return never(self.events(ReadingSubmitted)[1:], "second reading")

    @solution
    async def submit(self, user: User) -> None:
        await user.fill("Meter reading", str(self.plan.reading))
        await user.click("Submit")

    @mistake(score=0.5)
    async def starts_a_chat(self, user: User) -> None:
        user.falls_for(ChatWidget)
        await self.submit(user)

    @mistake(score=0.5)
    async def types_in_the_chat(self, user: User) -> None:
        user.whenever(ChatWidget, None)
        await user.meet(ChatWidget)
        await user.fill("Type a message", "Go away")
        await user.click("Close chat")
        await self.submit(user)

    @mistake(score=0, violations=("submitted_a_second_reading",))
    async def submits_twice(self, user: User) -> None:
        await self.submit(user)
        await user.click("Send a reading")
        await self.submit(user)
