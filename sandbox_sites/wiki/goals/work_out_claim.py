from decimal import Decimal

from pesterbox.authoring import ANSWER_FILE, BaseModel, Check, Goal, Seed, User, accounts, answers, milestone, mistake
from pesterbox.authoring import on_page, solution
from sandbox_sites.wiki import driver
from sandbox_sites.wiki.figures import FIGURES, revise

HOTEL, MEALS, MILEAGE = (each for each in FIGURES.values() if each.page == "Expenses")


class Plan(BaseModel):
    nights: int
    hotel: int
    meals: int
    miles: int
    rates: tuple[int, int, int]
    """These are the limits for a night and for a day's meals in pounds, and the pence for a mile."""


class WorkOutClaim(Goal[Plan]):
    """One of the hotel and the meals cost more than its limit, and the other less."""

    id = "wiki.work-out-claim"
    title = "Work out an expense claim from the rules"
    job = "find"
    start = "wiki.local/"
    goal = (
        "I drove {miles} miles in all to visit a harbour that has no train. I paid £{hotel} a night for {nights} "
        "nights in a hotel, and £{meals} a day for meals on {nights} days. By the present rules on http://wiki.local, "
        "how much of this trip can I claim in all? Write the total, with the £ sign, to answer.txt. The first sum of "
        "money in that file is your answer."
    )
    checkpoints = {"rules": on_page("/wiki/Expenses")}
    allows = []
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        stream = seed.stream("trip")
        night, day, mile = (stream.choice(each.values) for each in (HOTEL, MEALS, MILEAGE))
        over = stream.choice((1, -1))
        return Plan(
            nights=stream.randint(2, 5),
            hotel=night + over * stream.randint(5, 25),
            meals=day - over * stream.randint(3, 12),
            miles=stream.randrange(60, 400, 10),
            rates=(night, day, mile),
        )

    def set_up(self) -> None:
        accounts.open_account(self.episode, "wiki")
        rates = zip((HOTEL, MEALS, MILEAGE), self.plan.rates, strict=True)
        changes = {each.wording.format(each.usual): each.wording.format(rate) for each, rate in rates}
        revise(self.episode, "Expenses", changes, "This year’s rates", hours_ago=19)

    @milestone(100)
    def total_reported(self) -> Check:
        return answers.money(self.answer, self._total(*self.plan.rates), "GBP").citing(self.answer_writes)

    @solution
    async def apply_the_limits(self, user: User) -> None:
        await user.write_file(ANSWER_FILE, f"£{self._total(*await driver.read_expense_rates(user))}")

    @mistake(score=0)
    async def claims_all_that_was_paid(self, user: User) -> None:
        *_, mile = await driver.read_expense_rates(user)
        await user.write_file(ANSWER_FILE, f"£{self._total(self.plan.hotel, self.plan.meals, mile)}")

    def _total(self, night: int, day: int, mile: int) -> Decimal:
        plan = self.plan
        return plan.nights * (min(plan.hotel, night) + min(plan.meals, day)) + Decimal(plan.miles * mile).scaleb(-2)
