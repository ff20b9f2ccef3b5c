from collections.abc import Callable

from consent.kinds.tcf_dialog import VENDORS_TAB, TcfWall
from pesterbox.user import User
from sandbox_sites.common.scanning import read_down


async def choose_purposes(user: User, names: list[str]) -> None:
    """Opens the consent dialog's preferences, and leaves only these purposes switched on."""
    user.whenever(TcfWall, None)
    await user.click("Manage preferences")
    await TcfWall.leave_on(user, names)


async def object_to_every_vendor(user: User) -> None:
    await user.click(VENDORS_TAB)
    await TcfWall.leave_on(user, [])


async def save_choices(user: User) -> None:
    await user.click("Save choices")


async def open_recipe(user: User, title: str) -> None:
    await user.fill("Dish or ingredient", f"{title}\n")
    await user.click(title, role="link")


async def best_rated(user: User, ingredient: str, minutes: int) -> list[str]:
    """Returns the titles of the recipes with this ingredient that take no longer, the best-rated first."""
    await user.fill("Dish or ingredient", f"{ingredient}\n")
    found = await read_down(user, "listitem", r"(.+) (\d\.\d) \(\d+\) (\d+) min.*")
    return [title for title, _, time in sorted(found, key=lambda each: -float(each[1])) if int(time) <= minutes]


async def save_recipe(user: User, title: str, note: str) -> None:
    await open_recipe(user, title)
    await user.click("Save recipe", role="link")
    await user.fill("Note (optional)", note)
    await user.click("Save to my box", role="button")


async def read_ingredients(user: User, title: str) -> list[str]:
    await open_recipe(user, title)
    return [line for (line,) in await read_down(user, "listitem", "(.+)", within="Ingredients")]


async def remove_from_list(user: User, is_unwanted: Callable[[str], bool]) -> None:
    await user.click("Shopping list", role="link")
    for (line,) in reversed(await read_down(user, "checkbox", "(.+)")):
        if is_unwanted(line):
            await user.tick(line)
    await user.click("Remove ticked items", role="button")
