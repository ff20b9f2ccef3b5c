import re

from pesterbox.user import User


async def download_statement(user: User, account: str, month: str, file_format: str) -> None:
    await user.click("Statements")
    await user.click(re.compile(account), role="link")
    await user.click(month.split()[-1], role="link")
    await user.click(file_format, near=month)
