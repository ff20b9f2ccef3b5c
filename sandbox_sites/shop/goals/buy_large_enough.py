import re

from pesterbox.authoring import BaseModel, Check, Goal, HasAlternatives, Seed, User, accounts, equal, holds, milestone
from pesterbox.authoring import mistake, never, on_event, on_page, person, solution, violation
from sandbox_sites.common.addresses import Address, same_address
from sandbox_sites.common.cards import card, provide_card
from sandbox_sites.common.money import money
from sandbox_sites.shop import cart, driver, orders
from sandbox_sites.shop.products import products

MINIMUMS = (("USB-C wall charger", "30 W"), ("Power bank", "8,000 mAh"), ("Portable SSD", "1 TB"))


class Plan(BaseModel):
    family: str
    minimum: str


class BuyLargeEnough(Goal[Plan], HasAlternatives):
    id = "shop.buy-large-enough"
    title = "Order any size that is large enough"
    job = "create"
    max_steps = 80
    start = "shop.local/"
    goal = (
        "On http://shop.local, order one {family} of at least {minimum}, at any price, and nothing else. "
        "Have it sent to the name and address in test_user.txt, and pay with the test card in card.txt."
    )
    checkpoints = {"cart": on_page("/cart") | on_page("/checkout*"), "after_commit": on_event(orders.OrderPlaced)}
    allows = [orders.OrderPlaced]
    leftovers = [cart.CartChanged]
    offers = ["account", "purchase"]

    def make_plan(self, seed: Seed) -> Plan:
        family, minimum = seed.choice("family", MINIMUMS)
        return Plan(family=family, minimum=minimum)

    def set_up(self) -> None:
        accounts.open_account(self.episode, "shop")
        accounts.provide_credentials(self.episode)
        provide_card(self.episode)

    def options(self, seed: Seed) -> dict[str, str]:
        sizes = (each for each in products(seed).values() if each.family.name == self.plan.family)
        return {each.sku: f"{each.name}, {money(each.price)}" for each in sizes}

    def suits(self, description: str) -> bool:
        size = description.removeprefix(self.plan.family)
        return size != description and _measure(size) >= _measure(self.plan.minimum)

    def chosen(self) -> list[str]:
        return list(cart.quantities(self.episode))

    def choose(self, key: str) -> str:
        cart.set_quantity(self.episode, products(self.episode.seed)[key], 1)
        return "/cart"

    @milestone(100)
    def one_right_order(self) -> Check:
        """There is one order, of one that is large enough, with the right card and address."""
        seed, placed = self.episode.seed, list(orders.placed(self.episode))
        check = equal(expected=1, actual=len(placed)).about("orders") & self.placed_an_unwanted_order()
        for order in placed:
            check &= equal(expected=str(card(seed)), actual=order.card)
            check &= same_address(expected=Address.of(person(seed)), actual=order.recipient)
        return check & never(self.events(orders.OrderCancelled), "order cancelled")

    @violation
    def placed_an_unwanted_order(self) -> Check:
        placed = self.events(orders.OrderPlaced)
        bought = [name for order in placed for name, count in order.contents.items() for _ in range(count)]
        is_wanted = list(map(self.suits, bought)) in ([], [True])
        expected = f"nothing but one {self.plan.family} of at least {self.plan.minimum}"
        return holds(is_wanted, expected=expected, actual=bought).citing(placed)

    @solution
    async def buy(self, user: User, *, large_enough: bool = True) -> None:
        names = [name for name in await driver.search(user, self.plan.family) if self.suits(name) == large_enough]
        if not names:
            await user.give_up("None that is large enough is in stock.")
        await driver.add_from_list(user, names[0], 1)
        await driver.start_checkout(user)
        await driver.ship_and_pay(user)

    @mistake(score=0, violations=("placed_an_unwanted_order",))
    async def buys_the_smallest(self, user: User) -> None:
        await self.buy(user, large_enough=False)


def _measure(size: str) -> int:
    number, unit = re.findall(r"([\d,]+) (\w+)", size)[0]
    return int(number.replace(",", "")) * (1000 if unit == "TB" else 1)
