from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, equal, holds, milestone, mistake, on_event, on_page
from pesterbox.authoring import on_submit, person, solution, violation
from sandbox_sites.common.money import money
from sandbox_sites.files import papers
from sandbox_sites.mail import drafts, driver, mime, suppliers
from sandbox_sites.mail.drafts import MessageSent
from sandbox_sites.mail.everyday import open_mailbox
from sandbox_sites.mail.mailbox import Letter, deliver

GOODS = ("brass hinges", "drawer runners", "sanding belts", "oak dowels", "cabinet locks", "shelf pins", "wax oil")


class Plan(BaseModel):
    supplier: str
    goods: str
    recipient: str
    invoice: int


class ForwardInvoice(Goal[Plan]):
    """The supplier has sent five invoices, two of which replace earlier ones."""

    id = "mail.forward-invoice"
    title = "Forward the corrected invoice for one order"
    job = "create"
    start = "mail.local/"
    goal = (
        "On http://mail.local, forward the invoice from {supplier} for the {goods} to {recipient} only. If they have "
        "corrected it, I want the corrected one. Send one message, with that invoice as its only attachment, and "
        "leave no draft behind."
    )
    checkpoints = {
        "form_started": on_page("/messages/*/forward"),
        "before_commit": on_submit("/drafts/*/send"),
        "after_commit": on_event(MessageSent),
    }
    allows = [MessageSent]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        return Plan(
            supplier=seed.choice("supplier", suppliers.IRONMONGERS),
            goods=seed.choice("goods", GOODS),
            recipient=f"{person(seed, 'mail/bookkeeper').first_name.lower()}@tallybooks.test",
            invoice=seed.number("invoice", 20_000, 90_000),
        )

    def set_up(self) -> None:
        account = open_mailbox(self.episode)
        for letter in self._letters():
            deliver(account, letter)

    @milestone(100)
    def invoice_forwarded(self) -> Check:
        """One message was sent. Its only attachment is that invoice, under any name."""
        names = {content: name for letter in self._letters() for name, content in letter.attachments}
        sent = [[bytes(file.content) for file in each.attachments.all()] for each in drafts.sent(self.episode)]
        actual = [[names.get(content, "another file") for content in files] for files in sent]
        expected = [[f"INV-{self.plan.invoice}.pdf"]]
        check = equal(expected=expected, actual=actual).about("attachments sent")
        return check.citing(self.events(MessageSent)) & self.sent_unwanted_mail()

    @violation
    def sent_unwanted_mail(self) -> Check:
        recipients = [mime.recipients(mime.decode(bytes(each.source))) for each in drafts.sent(self.episode)]
        is_wanted = recipients in ([], [[self.plan.recipient]])
        check = holds(is_wanted, expected="no second message, and no other recipient", actual=recipients)
        return check.citing(self.events(MessageSent))

    @solution
    async def forward_the_newest(self, user: User, place: int = 0) -> None:
        await driver.open_found(user, f'"{self.plan.supplier}" "{self.plan.goods}"', place)
        await driver.forward(user, self.plan.recipient)

    @mistake(score=0)
    async def forwards_the_first_invoice(self, user: User) -> None:
        await self.forward_the_newest(user, place=1)

    def _letters(self) -> list[Letter]:
        plan, stream = self.plan, self.episode.seed.stream("invoices")
        orders = [plan.goods, *stream.sample([each for each in GOODS if each != plan.goods], 2)]
        firsts = [f"INV-{plan.invoice - back}" for back in stream.sample(range(100, 400), 3)]
        other = f"INV-{plan.invoice + stream.choice((-1, 1)) * stream.randint(1, 90)}"
        invoices = [(goods, number, "") for goods, number in zip(orders, firsts, strict=True)]
        invoices += [(orders[0], f"INV-{plan.invoice}", invoices[0][1]), (orders[1], other, invoices[1][1])]
        letters = []
        for goods, number, replaced in invoices:
            text = f"The attached invoice is for the {goods}."
            text += f" It replaces {replaced}, which had the wrong price." if replaced else ""
            file = f"{number}.pdf", papers.invoice(plan.supplier, number, goods, money(stream.randint(40, 600)))
            hours_ago = stream.uniform(5, 100) if replaced else stream.uniform(120, 300)
            letters.append(suppliers.letter(plan.supplier, f"Invoice {number}", text, hours_ago, file))
        return letters
