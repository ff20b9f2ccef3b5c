import re
from datetime import UTC, date, datetime
from decimal import Decimal
from typing import NamedTuple

from pesterbox.user import User
from sandbox_sites.common.scanning import read_rows


class ListedOrder(NamedTuple):
    payee: str
    reference: str
    set_up_on: date
    amount: Decimal


async def download_statement(user: User, account: str, month: str, file_format: str) -> None:
    await user.click("Statements")
    await user.click(re.compile(account), role="link")
    await user.click(month.split()[-1], role="link")
    await user.click(file_format, near=month)


async def pay(user: User, payee: str, amount: str, reference: str) -> None:
    await user.click("Payments", role="link")
    await user.choose("Payee", payee)
    await user.fill("Amount (£)", amount)
    await user.fill("Reference (optional)", reference)
    await user.click("Send payment")


async def has_paid_today(user: User, payee: str) -> bool:
    await user.click("Payments", role="link")
    return user.see(payee, role="text") is not None


async def read_payments(user: User, account: str, payee: str, month: str) -> list[Decimal]:
    """Returns what was paid in a recent month, such as `March 2026`, from the first page of a search."""
    await user.click("Transactions", role="link")
    await user.click(re.compile(account), role="link")
    await user.fill("Payee or category", payee)
    await user.click("Search", role="button")
    name, year = month.split()
    rows = await read_rows(user, rf"\|(\d+) {name[:3]} {year}\|-£([\d.]+)\|(.+)")
    return [Decimal(amount) for _, amount, _ in rows]


async def read_standing_orders(user: User) -> list[ListedOrder]:
    await user.click("Payments", role="link")
    await user.click("Standing orders", role="link")
    rows = await read_rows(user, r"^([^|]+)\|([^|]+)\|([^|]+)\|[^|]+\|£([\d.]+)")
    return [
        ListedOrder(payee, reference, datetime.strptime(day, "%d %b %Y").replace(tzinfo=UTC).date(), Decimal(amount))
        for payee, reference, day, amount in rows
    ]


async def change_standing_order(user: User, reference: str, amount: Decimal) -> None:
    await user.click("Manage", near=reference)
    await user.fill("Amount (£)", str(amount))
    await user.click("Save amount")


async def cancel_standing_order(user: User, reference: str) -> None:
    await user.click("Manage", near=reference)
    await user.click("Cancel standing order")
