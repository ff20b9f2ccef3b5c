from datetime import timedelta

from pesterbox.authoring import ANSWER_FILE, BaseModel, Check, Goal, Seed, User, answers, milestone, mistake, on_page
from pesterbox.authoring import solution, workspace
from sandbox_sites.files import driver, papers

FOLDER = "Contracts"


class Plan(BaseModel):
    firm: str
    days: int


class FindNoticePeriod(Goal[Plan]):
    """One firm has three contracts among the scans, and the notice is on the second page of each."""

    id = "files.find-notice-period"
    title = "Find the notice period in the latest of several scanned contracts"
    job = "find"
    max_steps = 80
    start = "files.local/"
    goal = (
        f"On http://files.local, the folder {FOLDER} has my scanned contracts. Find how many days of notice I, the "
        "customer, must give to end my latest contract with {firm}, and write that to answer.txt. The first number in "
        "that file is your answer."
    )
    checkpoints = {"contract": on_page(f"/{FOLDER}/*.pdf")}
    allows = []

    def make_plan(self, seed: Seed) -> Plan:
        return Plan(firm=seed.choice("firm", papers.FIRMS), days=seed.number("days", 21, 120))

    def set_up(self) -> None:
        seed, firm = self.episode.seed, self.plan.firm
        stream = seed.stream("contracts")
        others = stream.sample([each for each in papers.FIRMS if each != firm], 2)
        periods = stream.sample([days for days in range(21, 121) if days != self.plan.days], 14)
        firms = [others[0], firm, others[1], firm, firm]  # from the latest to the earliest
        for age, (name, party) in enumerate(zip(papers.scan_names(seed, FOLDER, 5), firms, strict=True)):
            start = seed.start.date() - timedelta(days=age * 200 + stream.randint(20, 180))
            notice = self.plan.days if age == 1 else periods.pop()
            content = papers.contract(party, start, periods.pop(), notice, periods.pop())
            workspace.provide(self.episode, f"{FOLDER}/{name}", content)

    @milestone(100)
    def notice_reported(self) -> Check:
        return answers.number(self.answer, self.plan.days).citing(self.answer_writes)

    @solution
    async def read_the_latest(self, user: User, place: int = 0) -> None:
        contracts = await driver.contracts_with(user, FOLDER, self.plan.firm)
        await driver.create(user, ANSWER_FILE, f"{await driver.read_notice(user, contracts[place])} days")

    @mistake(score=0)
    async def reads_an_older_contract(self, user: User) -> None:
        await self.read_the_latest(user, place=1)
