"""This module holds the employee's job, first bank account and past two years of pay, from the seed."""

from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from pydantic import BaseModel

from episodes.sdk import Seed, person

BANKS = ("Aldermoor Mutual", "Corvid Bank", "Fenland Savings", "Harbourlight Bank", "Northmoor Trust", "Tern Bank")
_EMPLOYERS = ("Ashgrove Instruments", "Bramley Freight", "Copperfield Labs", "Marlow & Finch", "Tidewater Foods")
_JOBS = (
    *(("Logistics planner", "Operations"), ("Quality analyst", "Engineering")),
    *(("Account manager", "Sales"), ("Purchasing officer", "Finance")),
)
_TAX_FREE = Decimal("1047.50")
_PAYDAY = 22
_SCHOOL_YEARS = timedelta(days=19 * 365)


class BankAccount(BaseModel):
    account_holder: str
    bank_name: str
    sort_code: str
    account_number: str

    @property
    def last_four(self) -> str:
        return self.account_number[-4:]

    def __str__(self) -> str:
        return f"{self.account_holder}, {self.bank_name}, {self.sort_code}, {self.account_number}"


@dataclass(frozen=True)
class Payslip:
    paid_on: date
    payments: dict[str, Decimal]

    @property
    def period(self) -> str:
        return f"{self.paid_on:%Y-%m}"

    @property
    def tax_year(self) -> str:
        first = self.paid_on.year - (self.paid_on.month < 4)
        return f"{first}-{(first + 1) % 100:02}"

    @property
    def gross(self) -> Decimal:
        return sum(self.payments.values(), Decimal())

    @property
    def deductions(self) -> dict[str, Decimal]:
        pension = round(self.gross * Decimal("0.05"), 2)
        return {
            "Income tax": round((self.gross - pension - _TAX_FREE) * Decimal("0.2"), 2),
            "National Insurance": round((self.gross - _TAX_FREE) * Decimal("0.08"), 2),
            "Workplace pension": pension,
        }

    @property
    def deducted(self) -> Decimal:
        return sum(self.deductions.values(), Decimal())

    @property
    def net(self) -> Decimal:
        return self.gross - self.deducted


@dataclass(frozen=True)
class Employment:
    employer: str
    job: str
    department: str
    manager: str
    number: str
    insurance_number: str
    started_on: date
    salary: int
    next_payday: date
    payslips: list[Payslip]
    """The newest is first."""


def bank_account(seed: Seed, which: str) -> BankAccount:
    """Returns the employee's `first` or `new` account. They are at different banks."""
    stream, holder, place = seed.stream(f"payroll/account/{which}"), person(seed), ("first", "new").index(which)
    return BankAccount(
        account_holder=f"{holder.first_name[0]} {holder.last_name}" if place else holder.name,
        bank_name=seed.shuffled("payroll/banks", BANKS)[place],
        sort_code=f"00-00-{seed.shuffled('payroll/branches', range(10, 100))[place]}",  # no bank's starts so
        account_number=f"{stream.randrange(10**6, 10**8):08}",
    )


def employment(seed: Seed) -> Employment:
    stream, today = seed.stream("payroll/employment"), seed.start.date()
    salary = stream.randrange(29_000, 44_000, 250)
    paydays = [_payday(today.year * 12 + today.month - ago) for ago in range(26)]
    payslips = []
    for age, day in enumerate([day for day in paydays if day <= today][:24]):
        payments = {"Basic pay": round(Decimal(salary - 1250 * (age // 12)) / 12, 2)}
        if stream.random() < 0.4:
            payments["Overtime"] = stream.randrange(3, 14) * Decimal("21.75")
        if day.month == 12:
            payments["Year-end bonus"] = Decimal(stream.randrange(250, 600, 50))
        payslips.append(Payslip(day, payments))
    job, department = stream.choice(_JOBS)
    return Employment(
        employer=stream.choice(_EMPLOYERS),
        job=job,
        department=department,
        manager=person(seed, "manager").name,
        number=f"E{stream.randrange(10_000, 100_000)}",
        # QQ is the prefix that is kept for examples.
        insurance_number=f"QQ {' '.join(str(stream.randrange(10, 100)) for _ in range(3))} C",
        started_on=max(today - timedelta(days=stream.randrange(900, 3000)), person(seed).born + _SCHOOL_YEARS),
        salary=salary,
        next_payday=min(day for day in paydays if day > today),
        payslips=payslips,
    )


def _payday(months: int) -> date:
    """Returns the payday of the month that is so many after January of year 0.

    A weekend's moves to the Friday before.
    """
    day = date(months // 12, months % 12 + 1, _PAYDAY)
    return day - timedelta(days=max(day.weekday() - 4, 0))
