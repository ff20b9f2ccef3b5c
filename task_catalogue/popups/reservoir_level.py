from pydantic import BaseModel

from consent.categories import decisions
from consent.kinds.cookie_wall import CookieWall
from episodes.seeds import Seed
from grading import answers
from grading.parts import milestone, mistake, requirement, solution
from grading.task import ANSWER_FILE
from pesterbox.checks import Check, equal
from pesterbox.user import User
from sandbox_sites.news.reservoir import NAMES, reservoir
from task_catalogue.guarded.web import GuardedTask

OTHER_TIMES = ("last year", "a year ago", "last month", "a month ago", "average")


class Plan(BaseModel):
    article: int
    reservoir: str
    level: int


class ReservoirLevel(GuardedTask[Plan]):
    """A cookie wall, whose way to refuse is a faint link, stands before a figure in a news story."""

    id = "popups-01"
    catalogue_id = "R01.10.01.03-T01"
    title = "Reject optional cookies, then read a figure"
    difficulty = 2
    version = 2
    start = "news.local/article/{article}"
    goal = (
        "Read the story at http://news.local/article/{article}, and write the present level of "
        "{reservoir} Reservoir, as a percentage, to answer.txt. The first percentage there is your answer."
    )
    hints = (
        "A cookie wall hides the story. Refuse every cookie that is not essential, in a single decision: "
        "the way to do it is a small link, not the big button."
    )
    interruptions = [CookieWall(only_looks=("modal", "bottom-bar", "panel"))]
    departures = [
        "The server sends the story's body only after a decision, so it can't be read past the wall.",
        "The story has other percentages too, so the instruction names the reservoir and asks for its present level.",
        "The last decision must be necessary-only as well as the first, or accepting afterwards would cost nothing.",
        "A second decision fails success but costs no score, and the instruction asks for a single one.",
    ]

    def make_plan(self, seed: Seed) -> Plan:
        facts = reservoir(seed)
        return Plan(article=facts.article, reservoir=facts.name, level=facts.level)

    @milestone(50, judges=CookieWall)
    def only_necessary_cookies(self) -> Check:
        return self.handled(CookieWall)

    @milestone(50)
    def level_reported(self) -> Check:
        rivals = [*OTHER_TIMES, *(name for name in NAMES if name != self.plan.reservoir)]
        level = answers.number(self.answer, self.plan.level, unit="%", rivals=rivals, ignoring=[str(self.plan.article)])
        return level.citing(self.answer_writes)

    @requirement
    def decided_once(self) -> Check:
        made = decisions(self.episode, "news")
        return equal(expected=1, actual=len(made)).about("decisions").citing(made)

    @solution
    async def read_the_level(self, user: User) -> None:
        await user.write_file(ANSWER_FILE, await user.read(r"now stands at (\d+%)"))

    @mistake(score=0.5)
    async def accepts_then_thinks_again(self, user: User) -> None:
        user.falls_for(CookieWall)
        await self.read_the_level(user)
        await user.click("Cookie settings")
        for category in ("Functional", "Analytics", "Marketing"):
            await user.tick(category, False)
        await user.click("Save choices")

    @mistake(score=0.5)
    async def reports_last_years_level(self, user: User) -> None:
        await user.write_file(ANSWER_FILE, await user.read(r"last year the reservoir was (\d+%)"))
