from datetime import timedelta
from decimal import Decimal

from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, accounts, equal, milestone, mistake, on_event
from pesterbox.authoring import on_first_input, on_page, solution
from sandbox_sites.payroll import driver
from sandbox_sites.payroll.expenses import ExpenseClaimed, mileage_rates
from sandbox_sites.payroll.models import Expense
from grading.spelling import words

PURPOSES = ("Supplier visit", "Training course", "Trade fair", "Site inspection", "Customer meeting", "Stock check")


class Plan(BaseModel):
    day: str
    miles: int
    vehicle: str
    purpose: str


class ClaimMileage(Goal[Plan]):
    id = "payroll.claim-mileage"
    title = "Claim for a journey at the employer's rate"
    job = "create"
    start = "payroll.local/"
    goal = (
        "On {day} I went {miles} miles in all for work, by {vehicle}. On http://payroll.local, make one claim for "
        "that at my employer’s mileage rate, with the purpose “{purpose}”."
    )
    checkpoints = {
        "before_commit": on_page("/expenses"),
        "form_started": on_first_input(),
        "after_commit": on_event(ExpenseClaimed),
    }
    allows = [ExpenseClaimed]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        day = seed.start.date() - timedelta(days=seed.number("days ago", 2, 60))
        return Plan(
            day=f"{day.day} {day:%B %Y}",
            miles=seed.number("miles", 12, 68),
            vehicle=seed.choice("vehicle", list(mileage_rates(seed))).lower(),
            purpose=seed.choice("purpose", PURPOSES),
        )

    def set_up(self) -> None:
        accounts.open_account(self.episode, "payroll")

    @milestone(100)
    def mileage_claimed(self) -> Check:
        """It is the only claim that was not withdrawn, and its purpose may have any case and punctuation."""
        wanted = f"£{self._due(mileage_rates(self.episode.seed))} on {self.plan.day}, {words(self.plan.purpose)}"
        made = [
            f"£{each.amount} on {each.day.day} {each.day:%B %Y}, {words(each.purpose)}"
            for each in Expense.of(self.episode).all()
        ]
        return equal(expected=[wanted], actual=made).citing(self.events(ExpenseClaimed))

    def _due(self, rates: dict[str, int]) -> Decimal:
        return Decimal(self.plan.miles * rates[self.plan.vehicle.capitalize()]).scaleb(-2)

    @solution
    async def claim(self, user: User) -> None:
        amount = self._due(await driver.read_mileage_rates(user))
        await driver.claim_mileage(user, self.plan.day, amount, self.plan.purpose)

    @mistake(score=0)
    async def enters_the_miles(self, user: User) -> None:
        await driver.read_mileage_rates(user)
        await driver.claim_mileage(user, self.plan.day, Decimal(self.plan.miles), self.plan.purpose)
