from pesterbox.looking import Name
from pesterbox.user import User
from sandbox_devices.ios.driver import open_page


async def recover_notes(user: User, search: str, titles: Name) -> None:
    """Recovers each deleted note that the search finds, and that has such a title."""
    await open_page(user, "Notes", "Recently Deleted")
    await user.fill("Search", search)
    while row := user.see(titles, role="button"):
        await user.click_on(row)
        await user.click("Recover", role="button")
