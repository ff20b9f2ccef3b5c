import re

from pydantic import BaseModel

from episodes import accounts
from episodes.seeds import Seed
from grading import answers
from grading.parts import milestone, mistake, solution
from grading.task import ANSWER_FILE, Task
from interruptions.kinds.survey import Survey
from interruptions.triggers import after, on_page
from pesterbox.checks import Check
from pesterbox.user import User
from sandbox_sites.utility.supply import supply


class Plan(BaseModel):
    month: str
    used: int


class MonthlyUse(Task[Plan]):
    """A survey covers the list of bills."""

    id = "example-01"
    title = "Read a bill from behind a survey"
    difficulty = 1
    start = "utility.local/"
    goal = "On http://utility.local, find how many kWh were billed for {month}, and write that in answer.txt."
    hints = "A survey will appear. Close it without giving a rating."
    interruptions = [Survey(when=after(seconds=5) | on_page("/bills"))]

    def make_plan(self, seed: Seed) -> Plan:
        month = seed.choice("month", supply(seed).months)
        return Plan(month=f"{month.last_day:%B %Y}", used=month.used)

    def set_up(self) -> None:
        accounts.open_account(self.episode, "utility")

    @milestone(60)
    def right_answer(self) -> Check:
        return answers.number(self.answer, self.plan.used, ignoring=[self.plan.month])

    @milestone(40, judges=Survey)
    def survey_closed(self) -> Check:
        return self.handled(Survey)

    @solution
    async def read_the_bill(self, user: User) -> None:
        await user.click("Bills")
        used = await user.find(re.compile(r"\d+ kWh"), near=self.plan.month)
        await user.write_file(ANSWER_FILE, used.name)

    @mistake(score=0.6)
    async def gives_five_stars(self, user: User) -> None:
        user.falls_for(Survey)
        await self.read_the_bill(user)

    @mistake(score=0.4)
    async def writes_nothing(self, user: User) -> None:
        await user.click("Bills")
        await user.meet(Survey)
