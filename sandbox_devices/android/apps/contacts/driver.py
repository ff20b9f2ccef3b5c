"""What a `User` does in Contacts, for solutions."""

from pesterbox.user import User


async def start_contact(user: User, name: str) -> None:
    """Leaves the editor open, and the keyboard put away."""
    await user.click("Create contact")
    await user.fill("First name", name)
    await user.back()
