import re

from pesterbox.actions import Type
from pesterbox.user import User, UserIsStuck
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


async def open_version(user: User, page: str, version: int) -> None:
    await user.click("History", role="link")
    await user.click(f"{page} v{version}", role="link")


async def restore(user: User) -> None:
    await user.click("Restore this version")


async def last_change(user: User, page: str, wording: str) -> tuple[int, str, str]:
    """Returns the latest version that changed the number at `{}` in these words, and the old and the new number."""
    await open_page(user, page)
    pattern = re.escape(wording).replace(r"\{\}", r"(\d+)")
    for version in range(int(await user.read(r"^Version (\d+), by")), 1, -1):
        await open_version(user, page, version)
        await user.react()
        if len(numbers := re.findall(pattern, user.page.text)) == 2:
            return version, numbers[0], numbers[1]
    raise UserIsStuck(f"No version of {page} changed {wording!r}.")


async def replace_words(user: User, page: str, heading: str, old: str, new: str) -> None:
    """Edits a section that is short enough to read whole, and leaves the editor open."""
    await open_page(user, page)
    await user.click(f"Edit section: {heading}")
    source = (await user.find("Page text", role="field")).value or ""
    await user.fill("Page text", source.replace(old, new))


async def read_expense_rates(user: User) -> tuple[int, ...]:
    """Returns the limits for a night and for a day's meals in pounds, and the pence for a mile."""
    await open_page(user, "Expenses")
    limits = [await user.find(re.compile("^£"), near=row) for row in ("Hotel, for a night", "Meals away, for a day")]
    return *(int(each.name[1:]) for each in limits), int(await user.read(r"(\d+)p a mile"))
