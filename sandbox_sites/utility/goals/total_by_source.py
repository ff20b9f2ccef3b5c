from decimal import Decimal

from pesterbox.authoring import ANSWER_FILE, BaseModel, Check, Goal, Seed, User, accounts, answers, milestone, mistake
from pesterbox.authoring import on_page, solution
from sandbox_sites.utility import driver
from sandbox_sites.utility.supply import supply

SOURCES = {"was an estimate": "Estimate", "was taken by a meter reader": "Meter reader", "I took myself": "You"}


class Plan(BaseModel):
    count: int
    source: str
    total: Decimal


class TotalBySource(Goal[Plan]):
    id = "utility.total-by-source"
    title = "Add up the bills that rest on one sort of reading"
    job = "find"
    start = "utility.local/"
    goal = (
        "On http://utility.local, find the {count} latest billed months that ended with a reading that {source}. "
        "Write the total of those months’ bills, with the £ sign, to answer.txt. "
        "The first sum of money there is your answer."
    )
    checkpoints = {"readings": on_page("/readings"), "bills": on_page("/bills")}
    allows = []
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        months, options = supply(seed).months, []
        for words, source in SOURCES.items():
            alike = [each for each in months if each.source == source]
            for count in range(2, min(len(alike), 4) + 1):
                options.append(Plan(count=count, source=words, total=sum(each.cost for each in alike[:count])))
        # The readings should matter, as they don't where those are simply the latest bills.
        telling = [plan for plan in options if plan.total != sum(each.cost for each in months[: plan.count])]
        return seed.choice("months", telling or options)

    def set_up(self) -> None:
        accounts.open_account(self.episode, "utility")

    @milestone(100)
    def total_reported(self) -> Check:
        return answers.money(self.answer, self.plan.total, "GBP").citing(self.answer_writes)

    async def _add_up(self, user: User, count: int) -> None:
        months = await driver.read_months_read_by(user, SOURCES[self.plan.source])
        bills = await driver.read_bills(user)
        await user.write_file(ANSWER_FILE, f"£{sum(bills[month] for month in months[:count])}")

    @solution
    async def add_up(self, user: User) -> None:
        await self._add_up(user, self.plan.count)

    @mistake(score=0)
    async def misses_a_month(self, user: User) -> None:
        await self._add_up(user, self.plan.count - 1)
