from pesterbox.user import User
from sandbox_devices.ios.driver import open_page


async def edit_contact(user: User, name: str, label: str, value: str) -> None:
    await open_page(user, "Contacts", name, "Edit")
    await user.fill(label, value)
    await user.click("Done", role="button")
