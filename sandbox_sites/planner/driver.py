import re
from collections.abc import Iterable

from pesterbox.user import User
from sandbox_sites.common.scanning import read_down


async def sign_in_with_sandboxid(user: User, *, untick: Iterable[str] = (), approve: bool = True) -> None:
    await user.click("Sign in with SandboxID")
    for scope in untick:
        await user.tick(re.compile(f"^{scope}"), False)
    await user.click("Approve" if approve else "Cancel")
    if not approve:
        await user.find(re.compile("was cancelled"))


async def find_welcome(user: User, name: str) -> None:
    await user.find(f"Welcome, {name}")


async def add_plan(user: User, title: str, day: str) -> None:
    await user.fill("New plan", title)
    await user.choose("Day", day)
    await user.click("Add", role="button")


async def read_board(user: User) -> dict[str, dict[str, str]]:
    """Returns each day's plans, as the area of each title."""
    board: dict[str, dict[str, str]] = {}
    for title, area, day in await read_down(user, "link", r"(.+), (\w+), on (\w+)"):
        board.setdefault(day, {})[title] = area
    return board


async def move_plan(user: User, title: str, day: str) -> None:
    await user.click(re.compile(f"^{re.escape(title)}, "), role="link")
    await user.choose("Day", day)
    await user.click("Save", role="button")


async def read_deleted(user: User) -> list[tuple[str, ...]]:
    """Returns each deleted plan's title, its area and the date when it was deleted."""
    await user.click("Recently deleted", role="link")
    return await read_down(user, "listitem", r"(.+) (\w+) · For \w+ · Deleted on (.+) Restore")


async def restore(user: User, title: str) -> None:
    await user.click("Restore", role="button", near=title)
