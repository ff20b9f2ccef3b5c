"""A customer's order awaits a quote. This module has the mail about it, some look-alike mail, and the quote."""

from io import BytesIO

from pydantic import BaseModel
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate, Spacer, Table

from episodes.sdk import Account, Seed, person
from sandbox_sites.common.money import money
from sandbox_sites.mail.everyday import EMPLOYER
from sandbox_sites.mail.mailbox import Letter, deliver
from sandbox_sites.mail.models import Folder

_ADDRESSES = ("ops@shopfit.test", "orders@vendor.test", "buying@marlowe.test", "ops@tradehall.test", "desk@kiosk.test")
_GOODS = ("oak display shelves", "ash counter tops", "birch storage crates", "walnut menu stands", "beech stools")


class Order(BaseModel):
    address: str
    contact: str
    writer: str
    reference: int
    goods: str
    quantity: int
    unit_price: int
    days: int
    hours_ago: float
    """This is the time since the customer's newest message."""

    @property
    def reply(self) -> str:
        return (
            f"Hello {self.contact},\n\n"
            f"Our quote for {self.quantity} {self.goods} is attached.\n"
            f"We can deliver {self.days} working days after you confirm.\n\n"
            f"Kind regards,\n{self.writer}\n"
        )

    @property
    def old_draft(self) -> Letter:
        unfinished = f"Hello {self.contact},\n\nThanks for letting us know. Would a Saturday"
        return Letter(self.address, "Saturday deliveries", unfinished, self.hours_ago + 165, Folder.DRAFTS)

    def quote(self, *, is_old: bool = False) -> bytes:
        quantity, styles, pdf = self.quantity - 10 * is_old, getSampleStyleSheet(), BytesIO()
        rows = [
            ["Item", "Quantity", "Each", "Total"],
            [self.goods.capitalize(), str(quantity), money(self.unit_price), money(quantity * self.unit_price)],
        ]
        SimpleDocTemplate(pdf, pagesize=A4, title="Quote", author=EMPLOYER, invariant=1).build(
            [
                Paragraph(EMPLOYER, styles["Title"]),
                Paragraph(f"Quote for order {self.reference}", styles["Heading2"]),
                Table(rows, [220, 70, 70, 80], style=[("LINEBELOW", (0, 0), (-1, 0), 1, "black")]),
                Spacer(0, 24),
                Paragraph("Prices exclude VAT, and hold for 30 days.", styles["Normal"]),
            ]
        )
        return pdf.getvalue()

    def deliver_to(self, account: Account) -> None:
        previous = None
        for letter in self._thread():
            previous = deliver(account, letter, answers=previous)
        for letter in self._others(account.episode.seed):
            deliver(account, letter)

    def _from(self, address: str, subject: str, text: str, hours_ago: float) -> Letter:
        team = f"{self.address.partition('@')[2].removesuffix('.test').title()} Operations"
        body = f"Hello {self.writer.split()[0]},\n\n{text}\n\nRegards,\n{self.contact}\n{team}"
        return Letter(f"{team} <{address}>", subject, body, hours_ago)

    def _thread(self) -> list[Letter]:
        subject, hours = f"Quote for order {self.reference}", self.hours_ago
        asks = f"Could you quote for {self.quantity - 10} {self.goods}, oiled and delivered?"
        changes = f"We now need {self.quantity} rather than {self.quantity - 10}. Please send the quote as a PDF."
        first = self._from(self.address, subject, asks, hours + 97)
        promise = f"Hello {self.contact},\n\nGladly. I'm checking timber prices first.\n\n{self.writer}"
        return [
            first,
            Letter(first.party, f"Re: {subject}", promise, hours + 74, Folder.SENT),
            self._from(self.address, f"Re: {subject}", "Thank you. There is no rush this week.", hours + 49),
            self._from(self.address, f"Re: {subject}", changes, hours),
        ]

    def _others(self, seed: Seed) -> list[Letter]:
        subject, hours = f"Re: Quote for order {self.reference}", self.hours_ago
        newer = seed.shuffled("mail/look-alikes", [hours * 0.3, hours * 0.7])
        older = self._from(self.address, "Delivery hours", "Our loading bay now shuts at 3 pm.", hours + 170)
        return [
            self._from(f"web{self.address}", subject, "Is there any news on this quote?", newer[0]),
            self._from(self.address.replace(".test", "-mail.test"), subject, "Please send the quote here.", newer[1]),
            older,
            self.old_draft,
        ]


def order(seed: Seed) -> Order:
    return Order(
        address=seed.choice("mail/customer", _ADDRESSES, canonical="ops@vendor.test"),
        contact=person(seed, "mail/customer").first_name,
        writer=person(seed).name,
        reference=seed.number("mail/reference", 2000, 9999),
        goods=seed.choice("mail/goods", _GOODS),
        quantity=seed.number("mail/quantity", 24, 90),
        unit_price=seed.number("mail/price", 18, 75),
        days=seed.number("mail/days", 8, 25),
        hours_ago=seed.number("mail/minutes", 180, 1500) / 60,
    )
