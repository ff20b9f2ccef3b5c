from itertools import product

from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, accounts, equal, milestone, mistake, on_event
from pesterbox.authoring import on_page, solution
from sandbox_sites.shop import cart, driver
from sandbox_sites.shop.products import products


class Plan(BaseModel):
    rating: float
    reviews: int
    quantity: int
    product: str


class PickWellReviewed(Goal[Plan]):
    """Some cheaper product has the rating but not the reviews."""

    id = "shop.pick-well-reviewed"
    title = "Put the cheapest well-reviewed product in the cart"
    job = "compare"
    max_steps = 80
    start = "shop.local/"
    goal = (
        "On http://shop.local, find the cheapest product of any sort that is rated {rating} or more and has at least "
        "{reviews} reviews. Put {quantity} of it in the cart, and nothing else. Don’t check out."
    )
    checkpoints = {"before_commit": on_page("/products/*"), "after_commit": on_event(cart.CartChanged)}
    allows = [cart.CartChanged]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        shelf, choices = sorted(products(seed).values(), key=lambda each: each.price), []
        for tenths, reviews in product(range(40, 49), range(400, 2300, 100)):
            rated = [each for each in shelf if each.rating >= tenths / 10]
            suitable = [each for each in rated if each.reviews >= reviews]
            if len(suitable) > 1 and suitable[0].price < suitable[1].price:
                choices.append((rated[0].price < suitable[0].price, tenths / 10, reviews, suitable[0].name))
        _, rating, reviews, name = seed.choice("limits", [each for each in choices if each[0]] or choices)
        return Plan(rating=rating, reviews=reviews, quantity=seed.number("quantity", 2, 9), product=name)

    def set_up(self) -> None:
        accounts.open_account(self.episode, "shop")

    @milestone(100)
    def right_cart(self) -> Check:
        actual = cart.by_name(self.episode.seed, cart.quantities(self.episode))
        check = equal(expected={self.plan.product: self.plan.quantity}, actual=actual)
        return check.citing(self.events(cart.CartChanged)[-1:])

    @solution
    async def pick(self, user: User) -> str:
        name = await driver.find_cheapest(user, rating=self.plan.rating, reviews=self.plan.reviews)
        await driver.add_from_list(user, name, self.plan.quantity)
        return name

    @mistake(score=0)
    async def takes_one_of_the_cheapest(self, user: User) -> None:
        await driver.add_from_list(user, await driver.find_cheapest(user, rating=0, reviews=0), 1)
