import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import quote

from pesterbox.narrating import quoted
from pesterbox.user import User
from sandbox_sites.common.scanning import parse_day, read_down


async def open_folder(user: User, folder: str) -> None:
    if not user.see(folder, role="heading"):
        if not user.see(folder, role="link"):
            await user.click("Workspace", role="link")
        await user.click(folder, role="link")


async def list_folder(user: User, folder: str) -> list[str]:
    await open_folder(user, folder)
    return [name for (name,) in await read_down(user, "link", r"(.+\.\w+)")]


async def open_file(user: User, path: str) -> None:
    folder, _, name = path.rpartition("/")
    await user.react()
    if user.see(name, role="heading") and (user.observation.url or "").endswith(quote(path)):
        return
    if not user.see(name, role="link"):
        await open_folder(user, folder or "Workspace")
    await user.click(name, role="link")


async def read_text(user: User, path: str) -> str:
    await open_file(user, path)
    return await user.read_value("Contents")


async def read_in_its_tab(user: User, path: str) -> str:
    async with _in_its_tab(user, f"I need {path}, which is in the workspace."):
        return await read_text(user, path)


async def write_in_its_tab(user: User, path: str, text: str) -> None:
    async with _in_its_tab(user, f"I will put {quoted(text)} in {path}, in the workspace."):
        await open_folder(user, "Workspace")
        if user.see(path, role="link"):
            await open_file(user, path)
            await user.fill("Contents", text)
            await user.click("Save", role="button")
        else:
            await create(user, path, text)


@asynccontextmanager
async def _in_its_tab(user: User, why: str) -> AsyncIterator[None]:
    """The browser starts with the workspace in its second tab. Using that leaves the job's page as it was."""
    await user.react()
    user.think(why)
    await user.press("ctrl+2")
    await user.react()
    if any(dialog.role == "dialog" for dialog in user.page.children) and not user.see("New file", role="link"):
        await user.give_up("The workspace is behind a pop-up, and answering that takes a file from the workspace.")
    yield
    await user.press("ctrl+1")


async def create(user: User, name: str, text: str) -> None:
    await user.click("New file", role="link")
    await user.fill("File name", name)
    await user.fill("Contents", text)
    await user.click("Save", role="button")


async def move(user: User, folder: str, name: str) -> None:
    """Moves the file that is open."""
    await user.click("Rename or move", role="link")
    await user.fill("File name", name)
    await user.choose("Folder", folder)
    await user.click("Save", role="button")


async def delete(user: User) -> None:
    """Deletes the file that is open."""
    await user.click("Delete", role="button")


async def contracts_with(user: User, folder: str, firm: str) -> list[str]:
    """Returns their paths, the one that starts latest first."""
    starts = {}
    for name in await list_folder(user, folder):
        await open_file(user, path := f"{folder}/{name}")
        start = await user.read(r"starts on (.+)\.")
        if user.see(firm):
            starts[path] = parse_day(start)
    return sorted(starts, key=starts.__getitem__, reverse=True)


async def read_notice(user: User, path: str) -> int:
    """Returns the days of notice that the customer must give."""
    await open_file(user, path)
    return int(await user.read(r"customer may end this contract with (\d+) days"))


async def open_receipt(user: User, folder: str, shop: str, item: str) -> str:
    """Leaves it open, and returns its number."""
    for name in await list_folder(user, folder):
        await open_file(user, f"{folder}/{name}")
        if await user.read("^Item: (.+)") == item and user.see(shop):
            break
    return await user.read(r"^Receipt (\S+)")


async def unpaid_invoices(user: User, folder: str, payments: str) -> list[str]:
    """Returns the numbers of the folder's invoices that have no cleared payment."""
    paid = re.findall(r"(INV-\d+),.*,Cleared", await read_text(user, payments))
    return [number for name in await list_folder(user, folder) if (number := name.removesuffix(".pdf")) not in paid]
