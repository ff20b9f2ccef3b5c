import re

from pesterbox.user import User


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
