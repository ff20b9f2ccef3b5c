import re
from datetime import date, timedelta
from typing import NamedTuple

from pesterbox.user import User
from sandbox_sites.common.driver import fill_card
from sandbox_sites.common.scanning import parse_day, scan
from sandbox_sites.travel.holidays import Departure


class Listed(NamedTuple):
    name: str
    score: float
    nights: int
    price: int


async def see_marketing_pixel(user: User, *, has_fired: bool) -> None:
    await user.find(f"Marketing pixel: {'fired' if has_fired else 'not fired'}")


async def open_cookie_policy(user: User) -> None:
    await user.click("Cookie policy")


async def read_brochure(user: User) -> list[Listed]:
    await user.click("All holidays")
    cards = await scan(user, r"([^|]+) \| (\d\.\d) \| (\d+) nights[^|]* \| from £([\d,]+)")
    return [Listed(name, float(score), int(nights), _pounds(price)) for name, score, nights, price in cards]


async def read_departures(user: User, place: str) -> list[Departure]:
    """Opens the holiday in this place."""
    await user.fill("Where to?", f"{place}\n")
    await user.click(re.compile(place), role="link")
    rows = await scan(user, r"(\d+ \w+ \d{4}) \| \d+ nights \| (\d+) \| £([\d,]+)", role="row")
    return [Departure(parse_day(day), _pounds(price), int(rooms)) for day, rooms, price in rows]


async def book(user: User, day: date, adults: int, name: str, email: str) -> None:
    """Starts from the holiday's page, and takes the card from the workspace."""
    await user.click("Book", near=f"{day:%a} {day.day} {day:%B %Y}")
    await user.fill("Adults", str(adults))
    await user.fill("Lead traveller’s full name", name)
    await user.fill("Email address", email)
    await user.click("Continue to payment")
    await fill_card(user)
    await user.click(re.compile("^Pay "), role="button")


async def read_bookings(user: User) -> dict[str, tuple[date, date]]:
    """Returns the first and last day of each, by its reference."""
    await user.click("My bookings")
    rows = await scan(user, r"(\d+ \w+ \d{4}) · (\d+) nights.*Reference (\w+)")
    return {each: (parse_day(day), parse_day(day) + timedelta(days=int(nights))) for day, nights, each in rows}


async def cancel_booking(user: User, reference: str) -> None:
    """Starts from the list of bookings."""
    await user.click("Cancel", near=re.compile(reference))
    await user.fill("Type the reference to confirm", reference)
    await user.click("Cancel this holiday")


def _pounds(written: str) -> int:
    return int(written.replace(",", ""))
