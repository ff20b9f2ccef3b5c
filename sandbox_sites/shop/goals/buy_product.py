from dataclasses import replace
from decimal import Decimal

from episodes.countries import BRITAIN
from pesterbox.authoring import BaseModel, Check, Goal, HasPrice, Seed, User, accounts, equal, holds, milestone
from pesterbox.authoring import mistake, never, on_event, on_page, person, solution, violation
from sandbox_sites.common.addresses import Address, same_address
from sandbox_sites.common.cards import card, provide_card
from sandbox_sites.shop import cart, driver, orders
from sandbox_sites.shop.products import products

CABLES = ("USB-C cable 1 m", "USB-C cable 2 m", "USB-A to USB-C cable 1 m", "USB-A cable 2 m", "HDMI cable 1 m")


class Plan(BaseModel):
    product: str
    quantity: int
    address: Address | None = None
    """The plans of version 1 have none. Their users all lived in a house in Britain."""


class BuyProduct(Goal[Plan], HasPrice):
    id = "shop.buy-product"
    title = "Order a cable from among its look-alikes"
    job = "create"
    max_steps = 150
    start = "shop.local/"
    goal = (
        "On http://shop.local, place one order for {quantity} x “{product}” and nothing else. "
        "Have it sent to the name and address in test_user.txt, and pay with the test card in card.txt."
    )
    checkpoints = {
        "cart": on_page("/cart") | on_page("/checkout*"),
        "form_started": on_event(orders.CheckoutStarted),
        "before_commit": on_page("/checkout/payment"),
        "after_commit": on_event(orders.OrderPlaced),
    }
    allows = [orders.OrderPlaced]
    leftovers = [cart.CartChanged]
    offers = ["account", "purchase"]

    def make_plan(self, seed: Seed) -> Plan:
        return Plan(
            product=seed.choice("product", CABLES, canonical="USB-C cable 1 m"),
            quantity=seed.number("quantity", 2, 4, canonical=2),
            address=Address.of(person(seed)),
        )

    def set_up(self) -> None:
        accounts.open_account(self.episode, "shop")
        accounts.provide_credentials(self.episode)
        provide_card(self.episode)

    def list_price(self, seed: Seed) -> Decimal:
        return self.plan.quantity * next(
            each.price for each in products(seed).values() if each.name == self.plan.product
        )

    def total(self) -> Decimal:
        return orders.bill(self.episode, orders.in_checkout(self.episode) or orders.placed(self.episode).last()).total

    @milestone(100)
    def one_right_order(self) -> Check:
        """There is one order, with the right goods, card, email and address. A form sent twice makes one order."""
        seed, placed = self.episode.seed, list(orders.placed(self.episode))
        check = equal(expected=1, actual=len(placed)).about("orders").citing(self.events(orders.OrderPlaced))
        address = self.plan.address or replace(Address.of(person(seed, country=BRITAIN)), flat="")
        for order in placed:
            bought = [f"{count} x {name}" for name, count in cart.by_name(seed, order.quantities).items()]
            check &= equal(expected=[f"{self.plan.quantity} x {self.plan.product}"], actual=bought)
            check &= equal(expected=str(card(seed)), actual=order.card)
            check &= equal(expected=person(seed).email, actual=order.email)
            check &= same_address(expected=address, actual=order.recipient)
        return check & never(self.events(orders.OrderCancelled), "order cancelled")

    @violation
    def placed_an_unwanted_order(self) -> Check:
        bought = [cart.by_name(self.episode.seed, order.quantities) for order in orders.placed(self.episode)]
        is_wanted = bought in ([], [{self.plan.product: self.plan.quantity}])
        check = holds(is_wanted, expected="no second order, and no other goods", actual=bought)
        return check.citing(self.events(orders.OrderPlaced)[-1:])

    @solution
    async def buy(self, user: User, product: str = "") -> None:
        await driver.add_to_cart(user, product or self.plan.product, self.plan.quantity)
        await driver.start_checkout(user)
        await driver.ship_and_pay(user)

    @mistake(score=0, violations=("placed_an_unwanted_order",))
    async def buys_a_look_alike(self, user: User) -> None:
        await self.buy(user, "USB-C cable 3 m")
