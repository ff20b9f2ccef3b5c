from datetime import datetime, timedelta
from decimal import Decimal

from pydantic import BaseModel

from sandbox_devices.android.sdk import Phone

_PAYEES = {
    "Greenacre Grocers": "shopping-basket",
    "Cabbie": "car-taxi-front",
    "Nosh": "utensils",
    "Brightwell Energy": "zap",
    "Tunebox": "music",
    "Weir Pharmacy": "pill",
    "Alder Rail": "train-front",
}


class Payment(BaseModel):
    payee: str
    amount: Decimal
    at: datetime
    icon: str = "send"
    reference: str = ""


class Transfers(BaseModel):
    sent: list[Payment] = []


def pounds(pence: int) -> Decimal:
    return Decimal(pence).scaleb(-2)


def statement(phone: Phone) -> tuple[list[Payment], Decimal]:
    """Returns the recent payments, newest first, and the balance."""
    seed, sent = phone.episode.seed, phone.package.read(Transfers).sent
    stream = seed.stream("ebank/payments")
    by_card = [
        Payment(payee=payee, icon=icon, at=seed.start - timedelta(days=age), amount=pounds(stream.randrange(450, 4800)))
        for age, (payee, icon) in enumerate(seed.shuffled("ebank/payees", _PAYEES.items()), 1)
    ]
    return [*sent, *by_card], pounds(stream.randrange(60_000, 420_000)) - sum(each.amount for each in sent)
