from collections.abc import Iterable

from pesterbox.user import User
from sandbox_devices.android.driver import open_app, open_first_screen


async def start_note(user: User, name: str) -> None:
    await open_app(user, "Markor")
    await user.click("New file")
    await user.fill("Name", name)
    await user.click("OK")


async def write_note(user: User, name: str, lines: Iterable[str]) -> None:
    await start_note(user, name)
    await type_lines(user, lines)
    await user.click("Save")


async def type_lines(user: User, lines: Iterable[str]) -> None:
    await user.fill("Note", "\n".join(lines))


async def read_note(user: User, name: str) -> str:
    """Leaves the note open."""
    await open_first_screen(user, "Markor")
    await user.click(name, role="button")
    return (await user.find("Note", role="field")).value or ""
