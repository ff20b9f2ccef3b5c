import re

from pesterbox.user import User, UserIsStuck
from sandbox_devices.ios.driver import open_page, read_region


async def find_in_email(user: User, sender: str, search: str, pattern: str) -> str:
    """Returns the pattern's first group, from the sender's newest email among those that the search finds."""
    await open_page(user, "Mail")
    await user.fill("Search", search)
    await user.click(sender, role="button")
    if match := re.search(pattern, await read_region(user, "Email")):
        return match[1]
    raise UserIsStuck(f"The email from {sender} has nothing like {pattern!r}.")
