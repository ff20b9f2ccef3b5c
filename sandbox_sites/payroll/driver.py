import re
from collections.abc import Mapping
from decimal import Decimal

from pesterbox.user import User
from sandbox_sites.common.scanning import read_rows


async def save_bank_details(user: User, values: Mapping[str, str]) -> None:
    await user.click("Bank details")
    await user.click("Change bank details")
    for name, value in values.items():
        await user.fill(name.replace("_", " ").capitalize(), value)
    await user.click("Save")


async def read_authenticator_entry(user: User) -> str:
    return await user.read(r"^([\w ]+: \S+\.e\d+)$")


async def enter_code(user: User, code: str) -> None:
    await user.fill("Verification code", code)
    await user.click("Verify")


async def confirm_change(user: User) -> None:
    await user.click("Confirm change", role="button")


async def read_take_home(user: User, first_month: str, last_month: str) -> dict[str, Decimal]:
    """Returns the pay of each month from one, such as `March 2026`, to another, the newest first."""
    await user.click("Payslips", role="link")
    rows = await read_rows(user, r"^(\w+ \d+)\|[^|]+\|£[^|]+\|£[^|]+\|£([\d,.]+)")
    months = [month for month, _ in rows]
    span = rows[months.index(last_month) : months.index(first_month) + 1]
    return {month: Decimal(pay.replace(",", "")) for month, pay in span}


async def read_overtime(user: User, month: str) -> Decimal:
    """Opens the payslip from the list, and returns there."""
    await user.click(month, role="link")
    await user.find("Basic pay", role="text")
    texts = "|".join(each.name for each in user.page.walk() if each.role == "text")
    await user.click("Payslips", role="link")
    return Decimal(found[1] if (found := re.search(r"Overtime\|£([\d.]+)", texts)) else 0)


async def download_payslip(user: User, month: str) -> None:
    await user.click(month, role="link")
    await user.click("Download PDF")


async def read_mileage_rates(user: User) -> dict[str, int]:
    """Goes from the overview to the form, and returns the pence for a mile, by vehicle."""
    await user.click("Claim mileage", role="link")
    return {vehicle: int(pence) for vehicle, pence in await read_rows(user, r"^([^|]+)\|(\d+)p a mile")}


async def claim_mileage(user: User, day: str, amount: Decimal, purpose: str) -> None:
    await user.fill("Date of journey", day)
    await user.fill("Amount (£)", str(amount))
    await user.fill("Purpose", purpose)
    await user.click("Send claim")
