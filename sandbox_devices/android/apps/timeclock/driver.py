import re

from pesterbox.user import User
from sandbox_devices.android.driver import open_app


async def find_shift(user: User, *, ending: str) -> str:
    """Returns the day of the shift that ends at this time, as in `7 October`."""
    await open_app(user, "TimeClock")
    shift = next(each.text for each in await user.read_list() if f"– {ending}" in each.text)
    return str(re.findall(r"(\d+ \w+) ·", shift)[0])


async def correct_shift(user: User, day: str, end: str) -> None:
    await open_app(user, "TimeClock")
    await user.click(f"Correct {day}")
    await user.fill("Clocked out at", end)
    await user.click("OK", role="button")
