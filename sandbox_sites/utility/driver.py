import re

from pesterbox.user import User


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
