"""These moves work on an iPhone and an iPad."""

from collections.abc import Iterable

from pesterbox import actions
from pesterbox.looking import point_of
from pesterbox.user import LONG_PRESS_MS, User
from sandbox_devices.ios.system.prompts import LIMIT_ACCESS


async def open_app(user: User, name: str) -> None:
    if not user.see("Home Screen"):
        await user.swipe("up", on="Home")
    if not user.see(name, role="button"):
        user.think(f"{name} is not on the Home Screen, so I will search for it.")
        await user.swipe("down")
        await user.fill("Search", name)
    await user.click(name, role="button")


async def open_page(user: User, app: str, *path: str) -> None:
    """Follows these rows from the app's first page, wherever the app was left."""
    await open_app(user, app)
    while user.see("Back", role="button"):
        await user.back()
    for title in path:
        await user.open(title)


async def open_settings(user: User, *path: str) -> None:
    await open_page(user, "Settings", *path)


async def read_region(user: User, name: str) -> str:
    region = await user.find(name, role="region")
    user.note([region.text])
    return region.text


async def drag(user: User, name: str, to: actions.Point, *, role: str = "button", hold: bool = False) -> None:
    element = await user.find(name, role=role)
    await user.do(actions.Drag(path=[point_of(element), to], hold_ms=LONG_PRESS_MS * hold), element)


async def drag_from_dock(user: User, name: str, across: float) -> None:
    """Raises the Dock, and drops the app this far across the screen, from 0 to 1."""
    _, _, width, height = user.page.box
    await drag(user, "Home", (width // 2, height - 90))
    await drag(user, name, (round(width * across), height // 2), hold=True)


async def drag_window(user: User, name: str, to: actions.Point) -> None:
    await drag(user, f"{name} multitasking", to)


async def drag_divider(user: User, to: actions.Point) -> None:
    await drag(user, "Split View divider", to, role="separator")


async def multitask(user: User, name: str, choice: str) -> None:
    await user.click(f"{name} multitasking")
    await user.click(choice, role="menuitem")


async def split_view(user: User, left: str, right: str) -> None:
    await open_app(user, left)
    await multitask(user, left, "Split View")
    await open_app(user, right)


async def open_privacy(user: User, *path: str) -> None:
    await open_settings(user, "Privacy & Security", *path)


async def turn_off_precise_location(user: User, app: str) -> None:
    await open_privacy(user, "Location Services", app)
    await user.tick("Precise Location", False)


async def write_note(user: User, lines: Iterable[str]) -> None:
    await open_app(user, "Notes")
    await user.click("New Note")
    await user.fill("Note", "\n".join(lines))
    await user.click("Done")


async def select_photos(user: User, *names: str) -> None:
    """Answers the prompt for photos with limited access to these."""
    for name in (LIMIT_ACCESS, *names, "Done"):
        await user.click(name)
