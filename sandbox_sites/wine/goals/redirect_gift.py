from dataclasses import replace

from pesterbox.authoring import BaseModel, Check, Seed, User, milestone, mistake, on_event, on_page, person, solution
from pesterbox.authoring import workspace
from sandbox_sites.common.addresses import Address, same_address
from sandbox_sites.common.purchases import store
from sandbox_sites.wine import driver
from sandbox_sites.wine.goals._customer import CustomerGoal
from sandbox_sites.wine.history import GREETINGS, WAITING, past_orders
from sandbox_sites.wine.models import Order
from sandbox_sites.wine.orders import OrderRedirected

ADDRESS_FILE = "new_address.txt"


class Plan(BaseModel):
    occasion: str
    reference: str
    address: Address


class RedirectGift(CustomerGoal[Plan]):
    """Only the gift card, on each order's own page, tells what the occasion is."""

    id = "wine.redirect-gift"
    title = "Send a gift that has not been shipped to a new address"
    job = "change"
    max_steps = 100
    goal = (
        "On http://wine.local, I ordered a gift for a friend’s {occasion}, and they have since moved. Change that "
        "order’s address to the one in new_address.txt, and keep their name on it. Leave my other orders as they are."
    )
    checkpoints = {"before_commit": on_page("/orders/*/address"), "after_commit": on_event(OrderRedirected)}
    allows = [OrderRedirected.where(reference="{reference}")]

    def make_plan(self, seed: Seed) -> Plan:
        order = seed.choice("order", past_orders(seed)[-WAITING:])
        occasion = next(name for name, greeting in GREETINGS.items() if greeting == order.message)
        address = replace(Address.of(person(seed, "wine/new home", country=order.country)), name=order.recipient.name)
        return Plan(occasion=occasion, reference=order.reference, address=address)

    def set_up(self) -> None:
        super().set_up()
        store(self.episode, past_orders(self.episode.seed))
        workspace.provide_fields(self.episode, ADDRESS_FILE, replace(self.plan.address, name="").labelled)

    @milestone(100)
    def address_changed(self) -> Check:
        order = Order.of(self.episode).get(reference=self.plan.reference)
        return same_address(expected=self.plan.address, actual=order.recipient).citing(self.events(OrderRedirected))

    @solution
    async def redirect(self, user: User, *, is_right_order: bool = True) -> None:
        name = await driver.open_waiting_order(user, lambda message: (self.plan.occasion in message) == is_right_order)
        await driver.change_address(user, {**await user.read_fields(ADDRESS_FILE), "Name": name})

    @mistake(score=0)
    async def redirects_another_gift(self, user: User) -> None:
        await self.redirect(user, is_right_order=False)
