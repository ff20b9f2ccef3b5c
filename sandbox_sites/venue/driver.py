import re
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from pesterbox.user import User
from sandbox_sites.common.scanning import open_each, parse_day, read_first, scan


class DiaryEntry(NamedTuple):
    room: str
    seats: int
    hourly: int
    free: list[int]


async def read_prices(user: User, show: str) -> dict[str, tuple[Decimal, Decimal]]:
    """Returns an adult's and a child's price at each performance, by its kind of access."""
    await user.click("What’s on", role="link")
    days, prices = await read_first(user, f"^{show} .*" + r" \| (\w+ \d+ \w+)" * 3, role="listitem"), {}
    async for _ in open_each(user, days):
        access, adult, child = await read_first(user, r"performance is ([^|]+) \| Adult \| £(\S+) \| Child \| £(\S+)")
        prices[access] = Decimal(adult), Decimal(child)
    return prices


async def read_diary(user: User, day: date) -> list[DiaryEntry]:
    await user.click("Hire")
    await user.fill("Date", f"{day:%d/%m/%Y}\n")
    rooms = await scan(user, r"^([^|]+) \| Seats (\d+) · £(\d+)(.*)Book the")
    return [
        DiaryEntry(name, int(seats), int(hourly), [int(hour) for hour in re.findall(r"(\d\d):00 Free", hours)])
        for name, seats, hourly, hours in rooms
    ]


async def hire(user: User, room: str, *, start: int, hours: int, guests: int, purpose: str) -> None:
    """Starts from the diary of the day that is wanted."""
    await user.click(f"Book the {room.lower()}")
    await user.choose("Start time", f"{start:02}:00")
    await user.fill("Hours", str(hours))
    await user.fill("Number of people", str(guests))
    await user.fill("What is it for?", purpose)
    await user.click("Confirm booking")


async def read_bookings(user: User, purpose: str) -> dict[str, date]:
    """Returns the day of each booking for this purpose, by its reference, the earliest first."""
    await user.click("your bookings")
    rows = await scan(user, rf"^{purpose} \| \w+ (\d+ \w+ \d{{4}}).*Reference (\w+)")
    return {reference: parse_day(day) for day, reference in rows}


async def move_booking(user: User, reference: str, day: date, start: int) -> None:
    """Starts from the list of bookings."""
    await user.click("Move", near=re.compile(f"Reference {reference}"))
    await user.fill("Date", f"{day:%d/%m/%Y}")
    await user.choose("Start time", f"{start:02}:00")
    await user.click("Move booking")


async def cancel_booking(user: User, reference: str) -> None:
    """Starts from the list of bookings."""
    await user.click("Cancel", near=re.compile(f"Reference {reference}"))
    await user.fill("Type the reference to confirm", reference)
    await user.click("Cancel booking")
