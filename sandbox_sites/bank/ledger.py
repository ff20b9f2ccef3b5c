"""This module holds the customer's accounts and all that has passed through them, from the seed."""

import calendar
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import lru_cache
from random import Random
from typing import NamedTuple

from episodes.sdk import Seed
from sandbox_sites.common.content import Named

EVERYDAY, BILLS, SAVER = "Everyday Current", "Household Bills", "Rainy Day Saver"
SORT_CODE = "00-00-00"  # no bank has it
PAST_YEARS = 2

# A payee, its category, and the least and the most that it takes, in pence.
_SHOPS = (
    ("Greenacre Foods", "Groceries", 1200, 9400),
    ("Penny Lane Grocers", "Groceries", 300, 3800),
    ("Crumb & Kettle", "Eating out", 320, 1450),
    ("Trattoria Oliveto", "Eating out", 2400, 7800),
    ("Northline Rail", "Travel", 640, 6200),
    ("Ridgeway Fuel", "Travel", 3000, 7100),
    ("Foxglove Books", "Shopping", 699, 3400),
    ("Hearth & Loom", "Shopping", 1500, 8900),
    ("Lantern Cinema", "Leisure", 950, 2800),
    ("Wellspring Pharmacy", "Health", 250, 2100),
)
# A payee, its day of the month, and the least and the most that it takes.
_DIRECT_DEBITS = (
    ("Oakhurst Lettings", 1, 82500, 82500),
    ("Borough council tax", 3, 14800, 14800),
    ("Brightwell Energy", 8, 6800, 11200),
    ("Clearbrook Water", 12, 3150, 3150),
    ("Skylark Broadband", 17, 2999, 3600),
    ("Pipit Mobile", 21, 1400, 2900),
)
_ICONS = {
    **{"Groceries": "shopping-basket", "Eating out": "utensils", "Travel": "train-front", "Shopping": "shopping-bag"},
    **{"Leisure": "ticket", "Health": "heart-pulse", "Direct Debit": "repeat", "Transfer": "arrow-left-right"},
    "Income": "banknote",
}
_FOR_BILLS, _FOR_SAVINGS = 115_000, 20_000


class _Movement(NamedTuple):
    day: int
    payee: str
    category: str
    pence: int


@dataclass(frozen=True)
class Transaction:
    day: date
    payee: str
    category: str
    amount: Decimal
    balance: Decimal

    @property
    def icon(self) -> str:
        return _ICONS[self.category]


@dataclass(frozen=True)
class Month:
    first_day: date
    opening: Decimal
    transactions: list[Transaction]
    """The oldest is first."""

    @property
    def last_day(self) -> date:
        return self.first_day.replace(day=calendar.monthrange(self.first_day.year, self.first_day.month)[1])

    @property
    def name(self) -> str:
        return f"{self.first_day:%B %Y}"

    @property
    def slug(self) -> str:
        return f"{self.first_day:%Y-%m}"

    @property
    def paid_in(self) -> Decimal:
        return sum((each.amount for each in self.transactions if each.amount > 0), Decimal())

    @property
    def paid_out(self) -> Decimal:
        return -sum((each.amount for each in self.transactions if each.amount < 0), Decimal())

    @property
    def closing(self) -> Decimal:
        return self.opening + self.paid_in - self.paid_out


@dataclass(frozen=True)
class Ledger(Named):
    """This is one bank account."""

    number: str
    months: list[Month]
    """The newest, which is still open, is first."""

    sort_code = SORT_CODE

    @property
    def balance(self) -> Decimal:
        return self.months[0].closing

    @property
    def statements(self) -> list[Month]:
        return self.months[1:]

    @property
    def transactions(self) -> list[Transaction]:
        """The newest is first."""
        return [each for month in self.months for each in reversed(month.transactions)]


@lru_cache(maxsize=32)
def ledgers(seed: Seed) -> dict[str, Ledger]:
    """Returns them by name, in the order in which the site lists them."""
    names = [EVERYDAY, BILLS, SAVER]
    return {name: _ledger(seed, name) for name in (names if seed.is_canonical else seed.shuffled("bank/order", names))}


def _ledger(seed: Seed, name: str) -> Ledger:
    stream, today = seed.stream(f"bank/{name}"), seed.start.date()
    number, balance = f"{stream.randrange(10**7, 10**8)}", _pounds(stream.randrange(190_000, 320_000))
    firsts = (date(year, month, 1) for year in range(today.year - PAST_YEARS, today.year + 1) for month in range(1, 13))
    months = []
    for first_day in (each for each in firsts if each <= today):
        month = Month(first_day, balance, [])
        for movement in sorted(_movements(seed, name, stream, balance), key=lambda each: each.day):
            if (day := first_day.replace(day=movement.day)) <= today:
                balance += (amount := _pounds(movement.pence))
                month.transactions.append(Transaction(day, movement.payee, movement.category, amount, balance))
        months.append(month)
    return Ledger(name, number, months[::-1])


def _movements(seed: Seed, name: str, stream: Random, balance: Decimal) -> Iterator[_Movement]:
    if name == SAVER:
        yield _Movement(26, f"From {EVERYDAY}", "Transfer", _FOR_SAVINGS)
        yield _Movement(28, "Interest", "Income", int(balance / 4))
    elif name == BILLS:
        yield _Movement(26, f"From {EVERYDAY}", "Transfer", _FOR_BILLS)
        for payee, day, least, most in _DIRECT_DEBITS:
            yield _Movement(day, payee, "Direct Debit", -stream.randint(least, most))
    else:
        salary = seed.number("bank/salary", 215_000, 260_000)
        yield _Movement(25, "Tidewater Studio salary", "Income", salary)
        yield _Movement(26, f"To {BILLS}", "Transfer", -_FOR_BILLS)
        yield _Movement(26, f"To {SAVER}", "Transfer", -_FOR_SAVINGS)
        to_spend = salary - _FOR_BILLS - _FOR_SAVINGS + stream.randrange(-12_000, 6_000)
        while to_spend > 0:
            payee, category, least, most = stream.choice(_SHOPS)
            to_spend -= (pence := stream.randint(least, most))
            yield _Movement(stream.randint(1, 28), payee, category, -pence)


def _pounds(pence: int) -> Decimal:
    return Decimal(pence).scaleb(-2)
