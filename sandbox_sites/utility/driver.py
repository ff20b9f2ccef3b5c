import re
from decimal import Decimal

from pesterbox.user import User
from sandbox_sites.common.scanning import read_rows
from sandbox_sites.utility.tariffs import Tariff


async def open_reading_form(user: User) -> None:
    await user.click("Send a reading")


async def submit_reading(user: User, reading: int) -> None:
    await user.fill("Meter reading", str(reading))
    await user.click("Submit")


async def read_use(user: User, month: str) -> str:
    """Returns the kWh on the bill for a month, such as `March 2026`."""
    await user.click("Bills")
    return (await user.find(re.compile(r"\d+ kWh"), near=month)).name


async def has_reading(user: User, reading: int) -> bool:
    await user.click("Meter readings", role="link")
    return user.see(str(reading), role="text") is not None


async def read_bills(user: User) -> dict[str, Decimal]:
    """Returns each month's amount, the newest first."""
    await user.click("Bills", role="link")
    return {month: Decimal(amount) for month, amount in await read_rows(user, r"^(\w+ \d+)\|.*\|£([\d.]+)")}


async def read_months_read_by(user: User, source: str) -> list[str]:
    await user.click("Meter readings", role="link")
    return [month for (month,) in await read_rows(user, rf"^\d+ (\w+ \d+)\|\d+\|{source}$")]


async def change_direct_debit(user: User, pounds: int, day: int) -> None:
    """Starts from the bills."""
    await user.click("Manage Direct Debit")
    await user.fill("Monthly amount (£)", str(pounds))
    await user.fill("Day of the month", str(day))
    await user.click("Save Direct Debit")


async def read_tariffs(user: User) -> list[Tariff]:
    await user.click("Change tariff", role="link")
    rows = await read_rows(user, r"^(\w+)\|([\d.]+)p\|(\d+) months\|(?:£(\d+)|None)")
    return [Tariff(name, Decimal(rate), int(months), int(fee or 0)) for name, rate, months, fee in rows]


async def switch_tariff(user: User, name: str, day: str) -> None:
    await user.click("Choose", near=name)
    await user.fill("Start date", day)
    await user.click("Confirm switch")
