import re
from collections.abc import Mapping
from datetime import date
from decimal import Decimal

from pesterbox.user import User
from sandbox_sites.common.cards import TEST_NUMBERS, Card
from sandbox_sites.common.driver import fill_card
from sandbox_sites.common.scanning import scan
from sandbox_sites.fly.timetable import AIRPORTS

STRANGERS_CARD = Card("A Stranger", TEST_NUMBERS[0], "12/39", "123")


async def search(user: User, origin: str, destination: str, day: str) -> None:
    await user.choose("From", str(AIRPORTS[origin]))
    await user.choose("To", str(AIRPORTS[destination]))
    await user.fill("Departure date", day)
    await user.click("Search flights")


async def read_fares(user: User, origin: str, destination: str, day: date) -> dict[str, Decimal]:
    """Returns the day's fares, by time of departure."""
    await search(user, origin, destination, f"{day:%d/%m/%Y}")
    return {time: Decimal(fare) for time, fare in await scan(user, r"^(\d\d:\d\d) \| .*Direct.*€([\d.]+)")}


async def choose_flight(user: User, origin: str, destination: str, day: str, departs: str | None) -> None:
    """With no time, it takes the first flight."""
    await search(user, origin, destination, day)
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


async def read_free_seats(user: User, origin: str, destination: str) -> list[str]:
    """Opens the seat map of the trip between these airports, and returns the seats that are free."""
    await user.click("My trips")
    [(booking,)] = await scan(user, rf"^(Booking \w+) .*\({origin}\).*\({destination}\)", role="region")
    await user.click("Choose seat", near=booking)
    return [seat for (row,) in await scan(user, "(.+)") for seat in re.findall(r"\d+[A-F]", row)]


async def take_seat(user: User, seat: str) -> None:
    await user.click(seat, role="button")
