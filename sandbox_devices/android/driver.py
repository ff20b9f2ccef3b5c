"""These moves work anywhere on an Android device."""

import re
from collections.abc import Callable

from device_bridge.android.groups import Group
from pesterbox import actions, scrolling
from pesterbox.looking import Name, point_of
from pesterbox.observations import Element
from pesterbox.user import LONG_PRESS_MS, User, UserIsStuck
from sandbox_devices.android.permissions import Button

SELECTING_TRIES = 6
INSIDE_A_LETTER = 8

DIVIDER = "Split screen divider"
PIP = "Picture-in-picture"


async def open_app(user: User, label: str) -> None:
    if not user.see("Search apps", role="button"):
        await user.home()
    if not user.see(label, role="button"):
        user.think(f"{label} is not on the home screen.")
        await user.swipe("up")
    await user.click(label, role="button")


async def open_first_screen(user: User, label: str) -> None:
    """Opens an app, which may have been left on another screen, and goes up to its first."""
    await open_app(user, label)
    await user.react()
    while user.see("Navigate up", role="button"):
        await go_up(user)


async def go_up(user: User) -> None:
    await user.click("Navigate up", role="button")
    await user.react()


async def read_screen(user: User) -> list[str]:
    """Returns the texts that are in view, in order."""
    await user.react()
    user.note(texts := [each.name for each in user.page.walk() if each.role == "text"])
    return texts


async def open_recents(user: User) -> None:
    await user.click("Overview", role="button")


async def choose_in_card_menu(user: User, label: str, entry: str) -> None:
    """Chooses for the app that is in front."""
    await open_recents(user)
    await user.click(f"{label} options")
    await user.click(entry, role="menuitem")


async def split(user: User, top: str, bottom: str) -> None:
    """Opens both apps, and puts them in split screen. Each pane is then a group with its app's name."""
    await open_app(user, bottom)
    await open_app(user, top)
    await split_open_apps(user, top, bottom)


async def split_open_apps(user: User, top: str, bottom: str) -> None:
    """`top` is in front, and `bottom` was before it."""
    await choose_in_card_menu(user, top, "Split screen")
    await user.click(bottom, role="button")


async def drag_to(user: User, name: str, *, x: float | None = None, y: float | None = None) -> None:
    """Drags to a place given in shares of the screen's width and height."""
    element = await user.find(name)
    (from_x, from_y), (_, _, width, height) = point_of(element), user.page.box
    end = (from_x if x is None else round(x * width), from_y if y is None else round(y * height))
    await user.do(actions.Drag(path=[(from_x, from_y), end]), element)


async def double_tap(user: User, name: str) -> None:
    x, y = point_of(element := await user.find(name))
    await user.do(actions.Click(x=x, y=y, count=2), element)


async def pinch(user: User, name: str, scale: float) -> None:
    x, y = point_of(element := await user.find(name))
    await user.do(actions.Pinch(x=x, y=y, scale=scale), element)


async def scroll_to_middle(user: User, name: str, *, within: Name) -> None:
    """Finds it in the page or list `within`, and brings it away from the edges, as far as that scrolls."""
    top = (await user.find(name)).box[1]
    area = scrolling.area_in(within, user.page)
    if area and abs(pixels := top - point_of(area)[1]) > area.box[3] // 4:
        await user.scroll(pixels, within=within, why="It is too near the edge.")


async def select_text(user: User, text: Element) -> None:
    """Holds its first word, and drags the end handle to its end. It starts again if an interruption undoes that."""
    left, top, width, height = text.box
    for _ in range(SELECTING_TRIES):
        await user.do(actions.Click(x=left + INSIDE_A_LETTER, y=top + INSIDE_A_LETTER, hold_ms=LONG_PRESS_MS), text)
        await user.react()
        if handle := user.see("Selection end"):
            x, y = point_of(handle)
            end = x + left + width - handle.box[0], y + top + height - handle.box[1]
            await user.do(actions.Drag(path=[(x, y), end]), handle)
            await user.react()
            if user.see("Selection end"):
                return
    raise UserIsStuck(f"{text.name!r} would not be selected.")


async def copy_text(user: User, text: Element) -> None:
    await select_text(user, text)
    await user.click("Copy")


async def paste_into(user: User, label: str) -> None:
    for _ in range(SELECTING_TRIES):
        await user.long_press(label, role="field")
        await user.react()
        if user.see("Paste"):  # or else an interruption has closed the toolbar
            break
    await user.click("Paste")


async def answer_prompts(user: User, answer: Callable[[Group], str]) -> list[Group]:
    """Presses the given button in each permission dialog until there are no more, and returns what they asked for."""
    asked = []
    while dialog := user.see(re.compile(" permission$"), role="alertdialog"):
        asked.append(group := Group(dialog.name.removesuffix(" permission")))
        await user.click(answer(group))
    return asked


async def select_photos(user: User, *names: Name) -> None:
    """Answers the prompt for photos with limited access to these."""
    for name in (Button.LIMITED, *names, re.compile(r"^Allow \(")):
        await user.click(name)
