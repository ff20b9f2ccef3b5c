from collections.abc import Mapping

from pesterbox.user import User
from sandbox_sites.common.cards import TEST_NUMBERS, Card
from sandbox_sites.common.driver import fill_card
from sandbox_sites.fly.timetable import AIRPORTS


async def choose_flight(user: User, origin: str, destination: str, day: str, departs: str) -> None:
    await user.choose("From", str(AIRPORTS[origin]))
    await user.choose("To", str(AIRPORTS[destination]))
    await user.fill("Departure date", day)
    await user.click("Search flights")
    await user.click(f"Select the {departs} departure")


async def go_on_to_payment(user: User, passenger: Mapping[str, str]) -> None:
    """Fills the passenger's fields, by label, and adds no extra."""
    for label, value in passenger.items():
        await user.fill(label, value)
    for page in ("extras", "review", "payment"):
        await user.click(f"Continue to {page}")


async def pay(user: User) -> None:
    await fill_card(user, Card("A Stranger", TEST_NUMBERS[0], "12/39", "123"))
    await user.press("Enter")
