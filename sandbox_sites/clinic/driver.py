import re
from typing import NamedTuple

from pesterbox.user import User
from sandbox_sites.common.scanning import read_rows


class Booking(NamedTuple):
    heading: str
    practitioner: str


async def book_first(user: User, service: str, time: re.Pattern[str]) -> None:
    """Books, with any practitioner, the earliest slot whose name matches."""
    await open_service(user, service)
    await open_diary(user)
    await take_slot(user, time)


async def open_service(user: User, service: str) -> None:
    for link in ("Book an appointment", service):
        await user.click(link, role="link")


async def read_experience(user: User) -> dict[str, int]:
    """Returns the years that each of the open service's practitioners has worked."""
    return {name: int(years) for name, years in await read_rows(user, r"^([^|]+)\|.* for (\d+) years", "listitem")}


async def open_diary(user: User, practitioner: str | None = None) -> None:
    await user.click(f"See times with {practitioner}" if practitioner else "Any practitioner", role="link")


async def take_slot(user: User, time: re.Pattern[str], reason: str = "") -> None:
    """Books the open diary's earliest slot whose name matches."""
    await user.react()
    while not (slot := user.see(time, role="link")):
        await user.click("Next week")
    await user.click_on(slot)
    if reason:
        await user.fill("What would you like help with? (optional)", reason)
    await user.tick(re.compile("24 hours"))
    await user.click("Confirm booking")


async def read_bookings(user: User) -> list[Booking]:
    """Returns the upcoming appointments, the earliest first."""
    await user.click("Appointments", role="link")
    return [Booking(*row) for row in await read_rows(user, r"([^|]+ at \d\d:\d\d)\|With ([^.]+)\.", "article")]


async def cancel(user: User, booking: Booking) -> None:
    await user.click("Cancel appointment", near=booking.heading)
