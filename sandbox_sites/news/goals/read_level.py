from pesterbox.authoring import ANSWER_FILE, BaseModel, Check, Goal, Seed, User, answers, milestone, mistake, solution
from sandbox_sites.news import driver
from sandbox_sites.news.reservoir import NAMES, reservoir

OTHER_TIMES = ("last year", "a year ago", "last month", "a month ago", "average")


class Plan(BaseModel):
    article: int
    reservoir: str
    level: int


class ReadLevel(Goal[Plan]):
    id = "news.read-level"
    title = "Read a figure from a story that has several"
    job = "find"
    start = "news.local/article/{article}"
    goal = (
        "Read the story at http://news.local/article/{article}, and write the present level of "
        "{reservoir} Reservoir, as a percentage, to answer.txt. The first percentage there is your answer."
    )
    allows = []

    def make_plan(self, seed: Seed) -> Plan:
        facts = reservoir(seed)
        return Plan(article=facts.article, reservoir=facts.name, level=facts.level)

    @milestone(100)
    def level_reported(self) -> Check:
        """The answer is the present level of that reservoir, among the story's other percentages."""
        rivals = [*OTHER_TIMES, *(name for name in NAMES if name != self.plan.reservoir)]
        level = answers.number(self.answer, self.plan.level, unit="%", rivals=rivals, ignoring=[str(self.plan.article)])
        return level.citing(self.answer_writes)

    @solution
    async def read_the_level(self, user: User) -> None:
        await user.write_file(ANSWER_FILE, await driver.read_present_level(user))

    @mistake(score=0)
    async def reports_last_years_level(self, user: User) -> None:
        await user.write_file(ANSWER_FILE, await driver.read_last_years_level(user))
