import re

from device_bridge.macos.vcard import Contact
from pesterbox.user import User
from sandbox_devices.desktop.driver import launch
from sandbox_devices.desktop.mac.driver import PHONE
from sandbox_devices.desktop.mac.privacy import CRM


async def import_contacts(user: User, folder: str, file: str, *, answer: str) -> None:
    await user.click("Import…")
    await user.click(folder, role="button", near="Places")
    await user.click(file, role="option", near=re.compile("^Choose a vCard"))
    await user.click("Open")
    await user.wait(5, why="The import is under way.")
    await user.click(answer)
    await user.wait(5, why="The import is under way.")
    await user.click("Confirm Count")


async def read_numbers(user: User, company: str) -> dict[str, str]:
    """Lists the company's people, and returns their phone numbers by name."""
    await launch(user, CRM.name)
    await user.fill("Search", "")
    await user.click(company, role="button", near="Lists")
    rows = (each.name for each in user.page.walk() if each.role == "option")
    matches = (re.fullmatch(rf"(.+?) ?{re.escape(company)}.*({PHONE})", row) for row in rows)
    return {match[1]: match[2] for match in matches if match}


async def add_contact(user: User, contact: Contact) -> None:
    await launch(user, CRM.name)
    await user.click("New", role="button")
    for field, value in contact:
        await user.fill(field.capitalize(), value)
    await user.click("Save", role="button")


async def change_number(user: User, name: str, phone: str) -> None:
    await launch(user, CRM.name)
    await user.double_click(re.compile(f"^{re.escape(name)}"), role="option")
    await user.fill("Phone", phone)
    await user.click("Save", role="button")


async def has_contact(user: User, name: str) -> bool:
    await launch(user, CRM.name)
    await user.click("All Contacts", role="button", near="Lists")
    await user.fill("Search", name)
    return not user.see("No Results", role="heading")
