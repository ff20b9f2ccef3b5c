"""This module holds the employer's mileage rates, from the seed, and claims at those rates."""

from datetime import date
from decimal import Decimal

from episodes.sdk import Change, Episode, Event, Seed, log, logged
from sandbox_sites.payroll.models import Expense

# The least and the most that an employer pays for a mile, in pence.
_RATES = {
    "Bicycle": (12, 19),
    "Electric car": (29, 37),
    "Motorcycle": (20, 28),
    "Petrol car": (38, 46),
    "Van": (47, 55),
}


class ExpenseClaimed(Event, Change, name="payroll.expense_claimed"):
    reference: str
    day: date
    purpose: str
    amount: Decimal

    def stands(self, episode: Episode) -> bool:
        return Expense.of(episode).filter(reference=self.reference).exists()


class ExpenseWithdrawn(Event, name="payroll.expense_withdrawn"):
    reference: str


def mileage_rates(seed: Seed) -> dict[str, int]:
    """Returns the pence for a mile, by vehicle."""
    return {vehicle: seed.number(f"payroll/rate/{vehicle}", *limits) for vehicle, limits in _RATES.items()}


def claim(episode: Episode, day: date, purpose: str, amount: Decimal) -> None:
    number = episode.seed.number("payroll/expenses", 20_000, 80_000) + len(logged(episode, ExpenseClaimed))
    claimed = ExpenseClaimed(reference=f"EX-{number}", day=day, purpose=purpose, amount=amount)
    Expense.of(episode).create(**claimed.model_dump())
    log(episode, claimed)


def withdraw(expense: Expense) -> None:
    expense.delete()
    log(expense.episode, ExpenseWithdrawn(reference=expense.reference))
