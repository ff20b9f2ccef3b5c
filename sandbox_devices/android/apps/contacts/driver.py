from pesterbox.user import User
from sandbox_devices.android.driver import paste_into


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
