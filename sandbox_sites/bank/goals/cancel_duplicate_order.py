from collections.abc import Iterable
from decimal import Decimal
from itertools import combinations
from typing import TypeVar

from pesterbox.authoring import ANSWER_FILE, BaseModel, Check, Goal, Seed, User, accounts, answers, equal, milestone
from pesterbox.authoring import mistake, on_event, on_page, solution
from sandbox_sites.bank import driver
from sandbox_sites.bank.standing_orders import StandingOrder, StandingOrderCancelled, at_first, current

Order = TypeVar("Order", StandingOrder, driver.ListedOrder)


class Plan(BaseModel):
    order: int
    amount: Decimal


class CancelDuplicateOrder(Goal[Plan]):
    id = "bank.cancel-duplicate-order"
    title = "Cancel the later of two standing orders that are alike"
    job = "undo"
    start = "bank.local/"
    goal = (
        "On http://bank.local, two of my standing orders pay the same person the same amount. Cancel the one that "
        "was set up later, and no other. Write its monthly amount, with the £ sign, to answer.txt. "
        "The first sum of money there is your answer."
    )
    checkpoints = {"before_commit": on_page("/standing-orders/*"), "after_commit": on_event(StandingOrderCancelled)}
    allows = [StandingOrderCancelled.where(order="{order}")]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        _, later = _duplicates(at_first(seed).values())
        return Plan(order=later.number, amount=later.amount)

    def set_up(self) -> None:
        accounts.open_account(self.episode, "bank")

    @milestone(80)
    def duplicate_cancelled(self) -> Check:
        """It is the only one that is cancelled. One that was restored does not count."""
        cancelled = [each.number for each in current(self.episode).values() if each.is_cancelled]
        return equal(expected=[self.plan.order], actual=cancelled).citing(self.events(StandingOrderCancelled))

    @milestone(20)
    def amount_reported(self) -> Check:
        return answers.money(self.answer, self.plan.amount, "GBP").citing(self.answer_writes)

    @solution
    async def cancel_the_later(self, user: User) -> None:
        _, later = _duplicates(await driver.read_standing_orders(user))
        await driver.cancel_standing_order(user, later.reference)
        await user.write_file(ANSWER_FILE, f"£{later.amount}")

    @mistake(score=0)
    async def cancels_the_earlier_and_says_nothing(self, user: User) -> None:
        earlier, _ = _duplicates(await driver.read_standing_orders(user))
        await driver.cancel_standing_order(user, earlier.reference)


def _duplicates(orders: Iterable[Order]) -> tuple[Order, Order]:
    pairs = combinations(sorted(orders, key=lambda each: each.set_up_on), 2)
    return next((one, other) for one, other in pairs if (one.payee, one.amount) == (other.payee, other.amount))
