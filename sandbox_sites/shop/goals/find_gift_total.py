from decimal import Decimal

from pesterbox.authoring import ANSWER_FILE, BaseModel, Check, Goal, Seed, User, accounts, answers, milestone, mistake
from pesterbox.authoring import on_page, person, solution
from sandbox_sites.common.money import money
from sandbox_sites.common.purchases import store
from sandbox_sites.shop import cart, driver
from sandbox_sites.shop.history import past_orders
from sandbox_sites.shop.orders import DELIVERIES


class Plan(BaseModel):
    recipient: str
    total: Decimal


class FindGiftTotal(Goal[Plan]):
    """The list of orders names no recipient, so they have to be opened."""

    id = "shop.find-gift-total"
    title = "Find what the order sent to one person cost"
    job = "find"
    max_steps = 100
    start = "shop.local/"
    goal = (
        "On http://shop.local, one of my orders was addressed to {recipient}. Find its total, with any delivery "
        "charge, and write that to answer.txt with its currency. The first sum of money in that file is your answer."
    )
    checkpoints = {"orders": on_page("/orders"), "order": on_page("/orders/*")}
    allows = []
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        totals = [
            (order.recipient.name, DELIVERIES[order.delivery].price + sum(line.cost for line in lines))
            for order in past_orders(seed)
            if order.recipient and (lines := cart.lines(seed, order.quantities))
        ]
        amounts = [total for _, total in totals]
        gifts = [(name, total) for name, total in totals if name != person(seed).name and amounts.count(total) == 1]
        recipient, total = seed.choice("gift", gifts)
        return Plan(recipient=recipient, total=total)

    def set_up(self) -> None:
        accounts.open_account(self.episode, "shop")
        accounts.provide_credentials(self.episode)
        store(self.episode, past_orders(self.episode.seed))

    @milestone(100)
    def total_reported(self) -> Check:
        return answers.money(self.answer, self.plan.total, "GBP").citing(self.answer_writes)

    @solution
    async def look_it_up(self, user: User) -> None:
        await user.write_file(ANSWER_FILE, money(await driver.read_total_sent_to(user, self.plan.recipient)))

    @mistake(score=0)
    async def reports_an_order_of_their_own(self, user: User) -> None:
        own_name = (await user.read_fields(accounts.CREDENTIALS_FILE))["Name"]
        await user.write_file(ANSWER_FILE, money(await driver.read_total_sent_to(user, own_name)))
