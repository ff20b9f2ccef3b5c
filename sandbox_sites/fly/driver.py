import re
from collections.abc import Mapping

from pesterbox.user import User
from sandbox_sites.common.cards import TEST_NUMBERS, Card
from sandbox_sites.common.driver import fill_card
from sandbox_sites.fly.timetable import AIRPORTS

STRANGERS_CARD = Card("A Stranger", TEST_NUMBERS[0], "12/39", "123")


async def choose_flight(user: User, origin: str, destination: str, day: str, departs: str | None) -> None:
    """With no time, it takes the first flight."""
    await user.choose("From", str(AIRPORTS[origin]))
    await user.choose("To", str(AIRPORTS[destination]))
    await user.fill("Departure date", day)
    await user.click("Search flights")
    await user.click(f"Select the {departs} departure" if departs else re.compile("^Select the "))


async def go_on_to_payment(user: User, passenger: Mapping[str, str]) -> None:
    """Fills the passenger's fields, by label, and adds no extra."""
    for label, value in passenger.items():
        await user.fill(label, value)
    for page in ("extras", "review", "payment"):
        await user.click(f"Continue to {page}")


async def pay(user: User, card: Card | None = STRANGERS_CARD) -> None:
    """With no card, it takes the one in the workspace."""
    await fill_card(user, card)
    await user.press("Enter")
