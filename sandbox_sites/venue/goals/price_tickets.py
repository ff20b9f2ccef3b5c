from decimal import Decimal

from pesterbox.authoring import ANSWER_FILE, BaseModel, Check, Goal, Seed, User, answers, milestone, mistake, on_page
from pesterbox.authoring import solution
from sandbox_sites.common.money import money
from sandbox_sites.venue import driver
from sandbox_sites.venue.programme import programme


class Plan(BaseModel):
    show: str
    access: str
    adults: int
    children: int
    total: Decimal


class PriceTickets(Goal[Plan]):
    """Each of the show's performances has its own prices, and only its own page says how it is made accessible."""

    id = "venue.price-tickets"
    title = "Work out a family's tickets for an accessible performance"
    job = "find"
    start = "venue.local/"
    goal = (
        "On http://venue.local, find the {access} performance of “{show}”. Work out what tickets for {adults} adults "
        "and {children} children come to, and write that total to answer.txt with its currency. The first sum of money "
        "in that file is your answer."
    )
    checkpoints = {"programme": on_page("/whats-on"), "performance": on_page("/whats-on/*")}
    allows = []

    def make_plan(self, seed: Seed) -> Plan:
        night = seed.choice("performance", programme(seed))
        adults, children = seed.number("adults", 2, 5), seed.number("children", 2, 6)
        total = night.adult * adults + night.child * children
        return Plan(show=night.show, access=night.access, adults=adults, children=children, total=total)

    @milestone(100)
    def total_reported(self) -> Check:
        party = [f"{self.plan.adults} adults", f"{self.plan.children} children"]
        return answers.money(self.answer, self.plan.total, "GBP", ignoring=party).citing(self.answer_writes)

    @solution
    async def add_it_up(self, user: User) -> None:
        adult, child = (await driver.read_prices(user, self.plan.show))[self.plan.access]
        await user.write_file(ANSWER_FILE, money(adult * self.plan.adults + child * self.plan.children))

    @mistake(score=0)
    async def charges_children_as_adults(self, user: User) -> None:
        adult, _ = (await driver.read_prices(user, self.plan.show))[self.plan.access]
        await user.write_file(ANSWER_FILE, money(adult * (self.plan.adults + self.plan.children)))
