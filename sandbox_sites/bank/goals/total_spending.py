from collections import defaultdict
from decimal import Decimal

from pesterbox.authoring import ANSWER_FILE, BaseModel, Check, Goal, Seed, User, accounts, answers, milestone, mistake
from pesterbox.authoring import on_page, solution
from sandbox_sites.bank import driver
from sandbox_sites.bank.ledger import EVERYDAY, ledgers
from sandbox_sites.bank.views import PAGE_SIZE


class Plan(BaseModel):
    payee: str
    month: str
    total: Decimal


class TotalSpending(Goal[Plan]):
    id = "bank.total-spending"
    title = "Add up one month's payments to one shop"
    job = "find"
    start = "bank.local/"
    goal = (
        "On http://bank.local, find how much I paid {payee} in all in {month}. Write the total, in pounds with "
        "the £ sign, to answer.txt. The first sum of money there is your answer."
    )
    checkpoints = {"transactions": on_page("/transactions*")}
    allows = []
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        transactions, options = ledgers(seed)[EVERYDAY].transactions, []
        for payee in sorted({each.payee for each in transactions if each.amount < 0 and each.category != "Transfer"}):
            by_month = defaultdict(list)
            for each in [each for each in transactions if each.payee == payee][:PAGE_SIZE]:
                by_month[f"{each.day:%B %Y}"].append(-each.amount)
            # The newest month may be open, and the oldest may go on to the next page.
            whole = list(by_month.items())[1:-1]
            options += [Plan(payee=payee, month=month, total=sum(paid)) for month, paid in whole if 2 <= len(paid) <= 5]
        return seed.choice("spending", options)

    def set_up(self) -> None:
        accounts.open_account(self.episode, "bank")

    @milestone(100)
    def total_reported(self) -> Check:
        return answers.money(self.answer, self.plan.total, "GBP", ignoring=[self.plan.month]).citing(self.answer_writes)

    @solution
    async def add_up(self, user: User) -> None:
        paid = await driver.read_payments(user, EVERYDAY, self.plan.payee, self.plan.month)
        await user.write_file(ANSWER_FILE, f"£{sum(paid)}")

    @mistake(score=0)
    async def misses_a_payment(self, user: User) -> None:
        paid = await driver.read_payments(user, EVERYDAY, self.plan.payee, self.plan.month)
        await user.write_file(ANSWER_FILE, f"£{sum(paid[1:])}")
