from decimal import Decimal

from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, accounts, equal, milestone, mistake, on_event
from pesterbox.authoring import on_first_input, on_page, solution
from sandbox_sites.bank import driver
from sandbox_sites.bank.standing_orders import StandingOrderChanged, at_first, current

SIZES = {"smaller": 0, "larger": 1}


class Plan(BaseModel):
    payee: str
    size: str
    rise: Decimal
    order: int


class RaiseStandingOrder(Goal[Plan]):
    id = "bank.raise-standing-order"
    title = "Raise one of two standing orders to the same person"
    job = "change"
    start = "bank.local/"
    goal = "On http://bank.local, I have two standing orders to {payee}. Raise the {size} one by £{rise} a month."
    checkpoints = {
        "before_commit": on_page("/standing-orders/*"),
        "form_started": on_first_input(),
        "after_commit": on_event(StandingOrderChanged),
    }
    allows = [StandingOrderChanged.where(order="{order}")]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        orders = sorted(at_first(seed).values(), key=lambda each: each.amount)
        names, size = [each.payee for each in orders], seed.choice("size", list(SIZES))
        two = [each for each in orders if names.count(each.payee) == 2]
        rise = Decimal(seed.choice("rise", range(250, 2000, 25))).scaleb(-2)
        return Plan(payee=two[0].payee, size=size, rise=rise, order=two[SIZES[size]].number)

    def set_up(self) -> None:
        accounts.open_account(self.episode, "bank")

    @milestone(100)
    def amount_raised(self) -> Check:
        before, after = at_first(self.episode.seed)[self.plan.order], current(self.episode)[self.plan.order]
        check = equal(expected=before.amount + self.plan.rise, actual=None if after.is_cancelled else after.amount)
        return check.citing(self.events(StandingOrderChanged))

    async def _find_order(self, user: User) -> driver.ListedOrder:
        two = [each for each in await driver.read_standing_orders(user) if each.payee == self.plan.payee]
        return sorted(two, key=lambda each: each.amount)[SIZES[self.plan.size]]

    @solution
    async def raise_it(self, user: User) -> None:
        order = await self._find_order(user)
        await driver.change_standing_order(user, order.reference, order.amount + self.plan.rise)

    @mistake(score=0)
    async def enters_only_the_rise(self, user: User) -> None:
        await driver.change_standing_order(user, (await self._find_order(user)).reference, self.plan.rise)
