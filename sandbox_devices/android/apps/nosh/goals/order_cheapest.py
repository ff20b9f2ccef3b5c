from itertools import product

from pesterbox.authoring import AppGoal, BaseModel, Check, Group, Seed, User, equal, milestone, mistake, on_event
from pesterbox.authoring import on_showing, solution
from sandbox_devices.android.apps.nosh import APP, driver
from sandbox_devices.android.apps.nosh.menus import STAPLES, price_lists
from sandbox_devices.android.apps.nosh.ordering import ConfirmOrder, FoodOrdered


class Plan(BaseModel):
    dish: str
    quantity: int
    takeaway: str


class OrderCheapest(AppGoal[Plan]):
    id = "nosh.order-cheapest"
    title = "Order a dish from wherever it is cheapest with delivery"
    job = "compare"
    max_steps = 100
    goal = (
        "In Nosh, order {quantity} × {dish} and nothing else, from whichever takeaway makes that order cheapest, "
        "counting its delivery charge."
    )
    app = APP
    permissions = [Group.LOCATION]
    checkpoints = {"before_commit": on_showing(ConfirmOrder), "after_commit": on_event(FoodOrdered)}
    allows = [FoodOrdered.where(takeaway="{takeaway}", items="{quantity} × {dish}")]

    def make_plan(self, seed: Seed) -> Plan:
        """It prefers an order that has one cheapest takeaway, where the dish itself is not the cheapest."""
        menus, plans = price_lists(seed), []
        for dish, quantity in seed.shuffled("orders", product(STAPLES, (2, 3, 4))):
            sellers = {name: menu for name, menu in menus.items() if dish in menu.prices}
            totals = sorted((menu.total({dish: quantity}), name) for name, menu in sellers.items())
            if len(totals) > 2 and totals[0][0] < totals[1][0]:
                is_obvious = sellers[totals[0][1]].prices[dish] == min(each.prices[dish] for each in sellers.values())
                plans.append((is_obvious, Plan(dish=dish, quantity=quantity, takeaway=totals[0][1])))
        return min(plans, key=lambda each: each[0])[1]

    @milestone(100)
    def cheapest_ordered(self) -> Check:
        """It is the only order."""
        plan, orders = self.plan, self.events(FoodOrdered)
        found = [f"{each.items} from {each.takeaway}" for each in orders]
        return equal(expected=[f"{plan.quantity} × {plan.dish} from {plan.takeaway}"], actual=found).citing(orders)

    @solution
    async def compare_the_totals(self, user: User) -> str:
        totals = await driver.read_totals(user, self.plan.dish, self.plan.quantity)
        takeaway = min(totals, key=totals.__getitem__)
        await driver.order(user, takeaway, self.plan.dish, self.plan.quantity)
        return takeaway

    @mistake(score=0, violations=("placed_an_order",))
    async def orders_something_else(self, user: User) -> None:
        await driver.order(user, "Saffron Yard", "Chana saag", self.plan.quantity)
