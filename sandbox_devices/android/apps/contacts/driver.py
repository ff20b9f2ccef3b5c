from collections import Counter
from collections.abc import Mapping
from itertools import pairwise

from pesterbox.user import User
from sandbox_devices.android.driver import open_first_screen, paste_into, read_screen

_FIELDS = {"Mobile": "Phone", "Home": "Email", "Address": "Address"}
"""The keys are the captions on a contact's card, and the values are the editor's labels."""


async def start_contact(user: User, name: str) -> None:
    """Leaves the editor open, and the keyboard put away."""
    await user.click("Create contact")
    await user.fill("First name", name)
    await user.back()


async def finish_contact(user: User, *, typing: str | None = None, save: bool = True) -> None:
    """Pastes into the Address field, unless it is given an address to type."""
    await (user.fill("Address", typing) if typing else paste_into(user, "Address"))
    if save:
        await user.click("Save")


async def find_duplicate(user: User) -> str:
    """Returns the name that is listed most often."""
    await open_first_screen(user, "Contacts")
    return Counter(each.name for each in await user.read_list("button")).most_common(1)[0][0]


async def read_contact(user: User, name: str) -> dict[str, str]:
    """Starts in the list, and leaves the card open. Returns the details by the editor's labels."""
    await user.click(name, role="button")
    return {_FIELDS[caption]: value for value, caption in pairwise(await read_screen(user)) if caption in _FIELDS}


async def delete_open_contact(user: User) -> None:
    await user.click("Delete contact")
    await user.click("Delete", role="button")


async def edit_contact(user: User, name: str, details: Mapping[str, str]) -> None:
    await open_first_screen(user, "Contacts")
    await user.click(name, role="button")
    await user.click("Edit contact")
    for label, value in details.items():
        await user.fill(label, value)
    await user.click("Save")
