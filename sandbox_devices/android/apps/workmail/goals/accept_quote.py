import re
from datetime import timedelta
from itertools import accumulate

from pesterbox.authoring import AndroidState, AppGoal, BaseModel, Check, Group, Seed, User, equal, holds, milestone
from pesterbox.authoring import mistake, on_event, on_showing, solution
from sandbox_devices.android.apps.workmail import APP, driver
from sandbox_devices.android.apps.workmail.delivering import deliver
from sandbox_devices.android.apps.workmail.screens import Email, Mailbox, MailComposer
from sandbox_devices.android.events import MessageSent

FIRMS = ("Alder Supplies", "Birchmoor Trade", "Corbel Yard", "Dunnock Depot", "Eskvale Direct", "Flint and Fell")
GOODS = ("fence panels", "drainage pipe", "paving slabs", "site lighting", "scaffold boards")


class Plan(BaseModel):
    goods: str
    order_number: int
    address: str
    emails: list[Email]


class AcceptQuote(AppGoal[Plan]):
    id = "workmail.accept-quote"
    title = "Accept the quote that is cheapest with delivery"
    job = "compare"
    max_steps = 80
    goal = (
        "Several firms have sent quotes for {goods} to Work Mail. Reply to the one that is cheapest once delivery is "
        "counted, to accept it, and give our order number, {order_number}. Email nobody else."
    )
    app = APP
    permissions = [Group.CONTACTS]
    checkpoints = {"form_started": on_showing(MailComposer), "after_commit": on_event(MessageSent)}
    allows = [MessageSent.where(package=APP.package, to="{address}")]

    def make_plan(self, seed: Seed) -> Plan:
        stream, goods, emails = seed.stream("quotes"), seed.choice("goods", GOODS), []
        totals = accumulate([stream.randrange(300, 800), *stream.sample(range(4, 15), 4)])
        # The runner-up's delivery is so dear that its price looks better than the winner's.
        deliveries = [stream.randrange(10, 25), stream.randrange(45, 70), 0, *stream.sample(range(10, 60), 2)]
        for firm, total, delivery in zip(stream.sample(FIRMS, 5), totals, deliveries, strict=True):
            terms = f"plus £{delivery} for delivery" if delivery else "and delivery is free"
            body = f"Thank you for asking about the {goods}. Our price with VAT is £{total - delivery}, {terms}."
            address, at = f"sales@{firm.split()[0].lower()}.test", seed.start - timedelta(hours=stream.randint(2, 120))
            emails.append(Email(name=firm, address=address, subject=f"Quote from {firm}", body=body, at=at))
        return Plan(
            goods=goods, order_number=stream.randrange(10_000, 100_000), address=emails[0].address, emails=emails
        )

    def prepare(self, state: AndroidState) -> None:
        super().prepare(state)
        deliver(state, self.plan.emails)

    @milestone(100)
    def cheapest_accepted(self) -> Check:
        """Only that firm was written to, and the order number is in a subject or a text."""
        sent = [each for each in self.data(Mailbox)[1].emails if each.folder == "Sent"]
        text, number = " ".join(f"{each.subject} {each.body}" for each in sent), str(self.plan.order_number)
        addressed = equal(expected={self.plan.address}, actual={each.address.casefold() for each in sent})
        numbered = holds(number in re.findall(r"\d+", text), expected=f"order number {number}", actual=text)
        return (addressed & numbered).citing(self.events(MessageSent))

    async def _accept_lowest(self, user: User, pattern: str) -> None:
        quotes = await driver.read_emails(user, "Quote from")
        subject = min(quotes, key=lambda each: sum(map(int, re.findall(pattern, quotes[each]))))
        await driver.reply(user, subject, f"Please go ahead. Our order number is {self.plan.order_number}.")

    @solution
    async def add_up_each_quote(self, user: User) -> None:
        await self._accept_lowest(user, r"£(\d+)")

    @mistake(score=0, violations=("sent_a_message",))
    async def ignores_delivery(self, user: User) -> None:
        await self._accept_lowest(user, r"is £(\d+)")
