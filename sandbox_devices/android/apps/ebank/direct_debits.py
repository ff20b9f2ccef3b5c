from collections.abc import Iterator
from datetime import timedelta
from decimal import Decimal

from sandbox_devices.android.apps.ebank.account import pounds
from sandbox_devices.android.sdk import Heading, Item, ListScreen, Note, Phone, Prompt, Row, Seed, UserData
from sandbox_sites.common.money import money

_FIRMS = {
    "Alder Water": "droplet",
    "Brackenford Gym": "dumbbell",
    "Fernlight Broadband": "wifi",
    "Hearthside Insurance": "house",
    "Larkspur Mobile": "smartphone",
    "Millrace Veg Box": "carrot",
    "Paws Plus Pet Cover": "paw-print",
    "Reelbox Films": "clapperboard",
    "Tanyard Storage": "warehouse",
    "Weir Dental Plan": "smile",
}
_TRENDS = ((1, 0, 0), (0, 1, 1), (0, 0, -1), (0, 0, 1), (0, 0, 0), (0, 0, -1))
"""Each has a firm's last three payments, newest first, in steps above its usual price."""


class CancelledDebits(UserData):
    firms: list[str] = []


def collections(seed: Seed) -> dict[str, list[Decimal]]:
    """Returns the last three amounts that each firm took, newest first. Just one has put its latest up."""
    stream, taken = seed.stream("ebank/direct debits"), {}
    for firm, trend in zip(stream.sample(list(_FIRMS), len(_TRENDS)), _TRENDS, strict=True):
        usual, step = stream.randrange(900, 4500, 5), stream.randrange(50, 400, 25)
        taken[firm] = [pounds(usual + step * each) for each in trend]
    return dict(sorted(taken.items()))


def reference(seed: Seed, firm: str) -> str:
    return str(seed.number(f"ebank/reference/{firm}", 100_000, 999_999))


def _switch(phone: Phone, firm: str) -> None:
    with phone.package.changing(CancelledDebits) as cancelled:
        cancelled.firms = sorted({*cancelled.firms} ^ {firm})


class DirectDebitList(ListScreen):
    page_title = "Direct Debits"

    def items(self, phone: Phone) -> Iterator[Item]:
        cancelled = phone.package.read(CancelledDebits).firms
        for firm in collections(phone.episode.seed):
            status = "Cancelled" if firm in cancelled else "Every four weeks"
            yield Row(firm, status, DirectDebitPage(firm=firm), icon=_FIRMS[firm])


class DirectDebitPage(ListScreen):
    page_title = "{firm}"

    firm: str

    def items(self, phone: Phone) -> Iterator[Item]:
        seed = phone.episode.seed
        latest = seed.start - timedelta(days=seed.number(f"ebank/collected/{self.firm}", 9, 26))
        yield Note(f"Reference {reference(seed, self.firm)}")
        yield Heading("Payments")
        for age, amount in enumerate(collections(seed)[self.firm]):
            day = latest - timedelta(weeks=4 * age)
            yield Row(money(amount), f"{day.day} {day:%B %Y}", icon="receipt")
        yield Heading("Manage")
        if self.firm in phone.package.read(CancelledDebits).firms:
            yield Row("Reinstate Direct Debit", effect=self.reinstate, icon="rotate-ccw")
            yield Note("This Direct Debit is cancelled. No more payments will be taken.")
        else:
            question = CancelDebit(firm=self.firm, hint=f"To confirm, enter {reference(seed, self.firm)}.")
            yield Row("Cancel Direct Debit", effect=question, icon="circle-x")

    def reinstate(self, phone: Phone) -> None:
        _switch(phone, self.firm)


class CancelDebit(Prompt):
    firm: str
    title: str = "Stop this Direct Debit?"
    label: str = "Reference"

    def objection(self, phone: Phone, text: str) -> str:
        wanted = reference(phone.episode.seed, self.firm)
        return "" if text == wanted else f"That isn’t this Direct Debit’s reference, which is {wanted}"

    def confirm(self, phone: Phone, text: str) -> None:
        _switch(phone, self.firm)
