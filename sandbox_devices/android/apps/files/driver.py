import re

from pesterbox.user import User
from sandbox_devices.android.driver import go_up, open_first_screen, read_screen


async def read_files(user: User, folder: str, pattern: str) -> dict[str, str]:
    """Returns the text of each file whose whole name matches, by name. It leaves the folder open."""
    await open_first_screen(user, "Files")
    await user.click(folder, role="button")
    texts = {}
    for name in await list_files(user, pattern):
        await user.click(name, role="button")
        texts[name] = max(await read_screen(user), key=len)
        await go_up(user)
    return texts


async def list_files(user: User, pattern: str) -> list[str]:
    names = (each.name for each in await user.read_list("button"))
    return [name for name in names if re.fullmatch(pattern, name) and not name.startswith("Options for")]


async def rename(user: User, name: str, to: str) -> None:
    await _choose_option(user, name, "Rename")
    await user.fill("Name", to)
    await user.click("OK", role="button")


async def delete(user: User, name: str) -> None:
    await _choose_option(user, name, "Delete")
    await user.click("Delete", role="button")


async def _choose_option(user: User, name: str, option: str) -> None:
    await user.click(f"Options for {name}")
    await user.click(option, role="menuitem")
