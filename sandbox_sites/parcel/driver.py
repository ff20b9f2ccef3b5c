from pesterbox.user import User
from sandbox_sites.common.driver import append_line, fill_address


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
