from pesterbox.actions import Type
from pesterbox.user import User
from sandbox_sites.common.driver import append_line


async def open_page(user: User, title: str) -> None:
    await user.click(title, near="New page")


async def add_to_section(user: User, page: str, heading: str, path: str) -> None:
    """Types this file of the workspace at the section's end, and leaves the editor open."""
    await open_page(user, page)
    await user.click(f"Edit section: {heading}")
    await user.click("Page text", role="textbox")
    await user.press("ctrl+End")
    await user.do(Type(text=await user.read_file(path)))


async def answer_leave_dialog(user: User, *, leave: bool) -> None:
    await user.click("Leave" if leave else "Cancel")


async def save(user: User) -> None:
    await user.click("Save changes")


async def add_to_page(user: User, page: str, line: str) -> None:
    """Leaves the editor open."""
    await open_page(user, page)
    await user.click("Edit", role="link")
    await append_line(user, "Page text", line)
