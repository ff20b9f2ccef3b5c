from pesterbox.user import User


async def send_to(user: User, contact: str) -> None:
    """Starts in the composer."""
    await user.click("Add from contacts")
    await user.click(contact, role="button")
    await user.click("Send")


async def start_afresh(user: User) -> None:
    await user.click("Discard")
    await user.click("Compose", role="button")
