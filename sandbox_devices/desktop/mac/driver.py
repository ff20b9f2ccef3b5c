import re

from device_bridge.macos.vcard import Contact
from pesterbox.user import User
from sandbox_devices.desktop.driver import launch

PHONE = r"07700 900\d{3}"


async def look_up(user: User, search: str) -> Contact:
    """Returns the name and the number on the first card that Contacts finds."""
    await launch(user, "Contacts")
    await user.fill("Search Contacts", search)
    parts = list((await user.find("Card", role="region")).walk())
    name = next(each.name for each in parts if each.role == "heading")
    return Contact(name=name, phone=next(each.name for each in parts if re.fullmatch(PHONE, each.name)))
