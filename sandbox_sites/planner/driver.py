import re
from collections.abc import Iterable

from pesterbox.user import User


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
