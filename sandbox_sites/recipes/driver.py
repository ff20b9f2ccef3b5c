from consent.kinds.tcf_dialog import VENDORS_TAB, TcfWall
from pesterbox.user import User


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
