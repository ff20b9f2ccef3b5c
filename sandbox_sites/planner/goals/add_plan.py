import re

from grading.spelling import words
from pesterbox.authoring import BaseModel, Check, Goal, HasOtherValues, Seed, User, accounts, equal, milestone, mistake
from pesterbox.authoring import on_event, on_first_input, solution
from sandbox_sites.planner import driver
from sandbox_sites.planner.models import INBOX
from sandbox_sites.planner.week import PlanAdded, cards, days

TITLES = ("Collect the dry cleaning", "Renew the bus pass", "Water the allotment", "Ring the plumber", "Buy stamps")


class Plan(BaseModel):
    titles: str
    """Each is in quotation marks."""
    day: str


class AddPlan(Goal[Plan], HasOtherValues):
    id = "planner.add-plan"
    title = "Add a plan to a day of the week"
    job = "create"
    version = 2
    start = "planner.local/week"
    goal = "On http://planner.local, add {titles} to my plans for {day}."
    checkpoints = {"form_started": on_first_input(), "after_commit": on_event(PlanAdded)}
    allows = [PlanAdded]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        return Plan(titles=f"“{seed.shuffled('titles', TITLES)[0]}”", day=f"{seed.choice('day', days(seed)[1:]):%A}")

    def other_values(self, seed: Seed) -> dict[str, str]:
        return {"titles": f"{self.plan.titles} and “{seed.shuffled('titles', TITLES)[1]}”"}

    def set_up(self) -> None:
        accounts.open_account(self.episode, "planner")

    @milestone(100)
    def plan_added(self) -> Check:
        """It is on the right day, once, whatever its case and punctuation, and nothing else was added."""
        added = [card for card in cards(self.episode).values() if card.area == INBOX and not card.deleted_on]
        actual = sorted(f"{words(each.title)} on {each.day:%A}" for each in added)
        expected = sorted(f"{words(title)} on {self.plan.day}" for title in self._titles())
        return equal(expected=expected, actual=actual).citing(self.events(PlanAdded))

    @solution
    async def add(self, user: User) -> None:
        await user.react()
        *earlier, last = self._titles()  # if the user has asked for one more, the earlier ones are there already
        for title in (*(each for each in earlier if not user.see(each, role="text")), last):
            await driver.add_plan(user, title, self.plan.day)

    @mistake(score=0)
    async def adds_it_twice(self, user: User) -> None:
        for title in 2 * self._titles():
            await driver.add_plan(user, title, self.plan.day)

    def _titles(self) -> list[str]:
        return re.findall("“(.+?)”", self.plan.titles)
