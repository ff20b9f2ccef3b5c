import re

from pesterbox.user import User
from sandbox_sites.common.driver import append_line, fill_address
from sandbox_sites.common.scanning import read_rows
from sandbox_sites.parcel.shops import Shop


async def open_address_form(user: User, purpose: str) -> None:
    await user.click("My account")
    await user.click("Change", near=f"{purpose.capitalize()} address")


async def change_address(user: User, purpose: str, path: str) -> None:
    """Takes the new address from this file of the workspace."""
    await open_address_form(user, purpose)
    await fill_address(user, await user.read_fields(path))
    await user.click("Save address")


async def book_collection(user: User, day: str, parcels: int) -> None:
    await user.click("Collections", role="link")
    await user.tick(day)
    await user.fill("Number of parcels", str(parcels))
    await user.click("Book collection")


async def has_a_collection(user: User) -> bool:
    await user.click("Collections", role="link")
    return user.see("Cancel", role="button") is not None


async def add_to_note(user: User, line: str, *, replacing: bool = False) -> None:
    await user.click("My account")
    await user.click("Edit note")
    await (user.fill("Your note", line) if replacing else append_line(user, "Your note", line))
    await user.click("Save note")


async def read_weights(user: User, first_day: str, last_day: str) -> dict[str, float]:
    """Returns kilograms by tracking number, from one delivery's day to another's. A day is such as `5 October`."""
    await user.click("My parcels", role="link")
    rows = await read_rows(user, r"\|(\w+)\|([\d.]+) kg\|(\d+ \w+), [^|]+\|Delivered")
    days = [day for _, _, day in rows]
    newest, oldest = (days.index(each[: each.index(" ") + 4]) for each in (last_day, first_day))
    return {number: float(weight) for number, weight, _ in rows[newest : oldest + 1]}


async def read_shops(user: User, due: str) -> list[Shop]:
    """Goes from the home page to the shops for the parcel that is due on this day."""
    await user.click("Follow this parcel", near=re.compile(f"Due on {due}"))
    await user.click("Choose a pick-up shop", role="link")
    rows = await read_rows(user, r"([^|]+)\|(\d+) m\|08:00–(\d+):00\|(.+)")
    return [Shop(name, int(metres), int(closes), days == "Every day") for name, metres, closes, days in rows]


async def send_to_shop(user: User, shop: str, collector: str) -> None:
    await user.tick(shop)
    await user.fill("Who will collect it?", collector)
    await user.click("Send to this shop")
