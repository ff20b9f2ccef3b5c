from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, accounts, equal, happened, milestone, mistake
from pesterbox.authoring import on_event, on_page, solution
from sandbox_sites.common.purchases import store
from sandbox_sites.shop import cart, driver
from sandbox_sites.shop.history import WAITING, past_orders
from sandbox_sites.shop.orders import CANCELLATION_REASONS, OrderCancelled


class Plan(BaseModel):
    goods: str
    reason: str
    reference: str


class CancelOrder(Goal[Plan]):
    """Several orders await dispatch, and an old one has the same sort of goods."""

    id = "shop.cancel-order"
    title = "Cancel the order that has not been dispatched"
    job = "undo"
    max_steps = 60
    start = "shop.local/"
    goal = (
        "On http://shop.local, cancel the order with the {goods} in it that hasn’t been dispatched yet, and no other. "
        "Give the reason “{reason}”."
    )
    checkpoints = {"before_commit": on_page("/orders/*/cancel"), "after_commit": on_event(OrderCancelled)}
    allows = [OrderCancelled.where(reference="{reference}")]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        order = seed.choice("order", past_orders(seed)[-WAITING:])
        goods = cart.lines(seed, order.quantities)[0].product.family.name
        return Plan(goods=goods, reason=seed.choice("reason", CANCELLATION_REASONS), reference=order.reference)

    def set_up(self) -> None:
        accounts.open_account(self.episode, "shop")
        store(self.episode, past_orders(self.episode.seed))

    @milestone(80)
    def order_cancelled(self) -> Check:
        return happened(self.events(OrderCancelled, reference=self.plan.reference), f"cancelling {self.plan.reference}")

    @milestone(20)
    def reason_given(self) -> Check:
        cancellations = self.events(OrderCancelled, reference=self.plan.reference)
        return equal(expected=[self.plan.reason], actual=[each.reason for each in cancellations]).citing(cancellations)

    @solution
    async def cancel(self, user: User, *, has_the_goods: bool = True) -> None:
        waiting = await driver.read_waiting_orders(user)
        reference = next(each for each, goods in waiting.items() if (self.plan.goods in goods) == has_the_goods)
        await driver.cancel_order(user, reference, self.plan.reason)

    @mistake(score=0, violations=("cancelled_an_order",))
    async def cancels_another(self, user: User) -> None:
        await self.cancel(user, has_the_goods=False)
