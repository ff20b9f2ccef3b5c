from decimal import Decimal

from pesterbox.authoring import ANSWER_FILE, BaseModel, Check, Goal, Seed, User, answers, milestone, mistake, on_page
from pesterbox.authoring import solution
from sandbox_sites.mail import driver, suppliers
from sandbox_sites.mail.everyday import open_mailbox
from sandbox_sites.mail.mailbox import deliver

TIMBERS = ("cherry", "sycamore", "larch", "chestnut", "tulipwood", "maple")


class Plan(BaseModel):
    timber: str
    total: int


class CompareQuotes(Goal[Plan]):
    """One low quote is dearer with its delivery, and another was withdrawn."""

    id = "mail.compare-quotes"
    title = "Find the cheapest quote that still stands, with delivery"
    job = "compare"
    start = "mail.local/"
    goal = (
        "On http://mail.local, several sawmills have quoted for the {timber} boards. Of the quotes that still stand, "
        "find the lowest total with delivery, and write it in pounds, with the £ sign, to answer.txt. The first sum "
        "of money in that file is your answer."
    )
    checkpoints = {"message": on_page("/messages/*")}
    allows = []
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        return Plan(timber=seed.choice("timber", TIMBERS), total=seed.number("total", 420, 900))

    def set_up(self) -> None:
        account, stream, best = open_mailbox(self.episode), self.episode.seed.stream("quotes"), self.plan.total
        firms, timber = stream.sample(suppliers.SAWMILLS, 5), self.plan.timber
        quotes = [  # each has its timber, its total and the part of that which is for delivery
            (timber, best, stream.randint(15, 35)),
            (timber, best + stream.randint(4, 20), stream.randint(60, 90)),
            (timber, best + stream.randint(3, 12), 0),
            (timber, best - stream.randint(10, 40), stream.randint(15, 35)),
            (stream.choice([each for each in TIMBERS if each != timber]), best - stream.randint(50, 90), 0),
        ]
        for firm, (wood, total, delivery) in zip(firms, quotes, strict=True):
            carriage = f"Delivery is £{delivery} more." if delivery else "Delivery is free."
            text = f"We can supply the {wood} boards for £{total - delivery}. {carriage}"
            deliver(account, suppliers.letter(firm, "Your enquiry", text, stream.uniform(40, 200)))
        text = f"I am sorry to say that our {timber} boards have been sold, so we must withdraw our quote."
        deliver(account, suppliers.letter(firms[3], "Your enquiry", text, stream.uniform(3, 35)))

    @milestone(100)
    def total_reported(self) -> Check:
        return answers.money(self.answer, Decimal(self.plan.total), "GBP").citing(self.answer_writes)

    @solution
    async def read_every_quote(self, user: User) -> None:
        await user.write_file(ANSWER_FILE, f"£{await driver.lowest_quote(user, self.plan.timber)}")

    @mistake(score=0)
    async def leaves_out_delivery(self, user: User) -> None:
        await driver.open_found(user, f'"{self.plan.timber} boards" "Delivery is £"')
        await user.write_file(ANSWER_FILE, await user.read(r"boards for (£\d+)"))
