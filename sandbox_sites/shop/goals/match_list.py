from collections import Counter

from pesterbox.authoring import BaseModel, Check, Edit, Goal, Seed, User, accounts, equal, milestone, mistake, on_event
from pesterbox.authoring import on_page, solution, workspace
from sandbox_sites.shop import cart, driver
from sandbox_sites.shop.models import CartLine
from sandbox_sites.shop.products import products

LIST_FILE = "shopping.txt"


class Plan(BaseModel):
    wanted: dict[str, int]
    in_cart: list[tuple[str, int]]
    """Each has a product's code and its quantity."""


class MatchList(Goal[Plan]):
    """One line is right, one has the wrong quantity, one is the wrong size and one is not wanted."""

    id = "shop.match-list"
    title = "Correct a cart to match a shopping list"
    job = "change"
    max_steps = 80
    start = "shop.local/"
    goal = (
        "The cart on http://shop.local was filled in a hurry. Make it hold exactly the products and quantities in "
        "shopping.txt. Don’t check out."
    )
    checkpoints = {"cart": on_page("/cart"), "form_started": on_event(cart.CartChanged)}
    allows = [cart.CartChanged]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        stream, shelf = seed.stream("cart"), products(seed).values()
        families = stream.sample(sorted({each.family.name for each in shelf if len(each.family.sizes) > 1}), 4)
        sizes = [stream.sample([each for each in shelf if each.family.name == name], 2) for name in families]
        (right, _), (miscounted, _), (missing, look_alike), (unwanted, _) = sizes
        first, second, third = (stream.randint(3, 6) for _ in range(3))
        slip = stream.choice((-2, -1, 1, 2))
        in_cart = [(right.sku, first), (miscounted.sku, second + slip), (look_alike.sku, third), (unwanted.sku, 1)]
        wanted = {right.name: first, miscounted.name: second, missing.name: third}
        return Plan(wanted=wanted, in_cart=seed.shuffled("lines", in_cart))

    def set_up(self) -> None:
        accounts.open_account(self.episode, "shop")
        workspace.provide_fields(self.episode, LIST_FILE, dict(sorted(self.plan.wanted.items())))
        for sku, quantity in self.plan.in_cart:
            CartLine.of(self.episode).create(sku=sku, quantity=quantity)

    @milestone(100)
    def cart_matches(self) -> Check:
        actual = cart.by_name(self.episode.seed, cart.quantities(self.episode))
        changes = self.events(cart.CartChanged)
        carts = [cart.by_name(self.episode.seed, dict(self.plan.in_cart)), *(each.contents for each in changes)]
        edits = [Edit(each, _units(old), _units(each.contents)) for each, old in zip(changes, carts, strict=False)]
        check = equal(expected=self.plan.wanted, actual=actual)
        return check.blaming_edits(edits, expected=_units(self.plan.wanted), actual=_units(actual))

    @solution
    async def correct_the_cart(self, user: User, *, adds: bool = True) -> None:
        wanted = {name: int(quantity) for name, quantity in (await user.read_fields(LIST_FILE)).items()}
        found = await driver.read_cart(user)
        for name, quantity in found.items():
            await driver.change_quantity(user, name, quantity, wanted.get(name, 0))
        for name in wanted.keys() - found.keys() if adds else ():
            await driver.add_to_cart(user, name, wanted[name])

    @mistake(score=0)
    async def forgets_what_is_missing(self, user: User) -> None:
        await self.correct_the_cart(user, adds=False)


def _units(quantities: dict[str, int]) -> list[str]:
    return list(Counter(quantities).elements())
