from pesterbox.user import User
from sandbox_sites.common.driver import fill_address


async def open_address_form(user: User, purpose: str) -> None:
    await user.click("My account")
    await user.click("Change", near=f"{purpose.capitalize()} address")


async def change_address(user: User, purpose: str, path: str) -> None:
    """Takes the new address from this file of the workspace."""
    await open_address_form(user, purpose)
    await fill_address(user, await user.read_fields(path))
    await user.click("Save address")
