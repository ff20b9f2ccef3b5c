"""What a `User` does in Markor, for solutions."""

from collections.abc import Iterable

from pesterbox.user import User
from sandbox_devices.android.driver import open_app


async def start_note(user: User, name: str) -> None:
    await open_app(user, "Markor")
    await user.click("New file")
    await user.fill("Name", name)
    await user.click("OK")


async def write_note(user: User, name: str, lines: Iterable[str]) -> None:
    await start_note(user, name)
    await user.fill("Note", "\n".join(lines))
    await user.click("Save")
