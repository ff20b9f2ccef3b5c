import re

from pesterbox.user import User, UserIsStuck
from sandbox_devices.android.driver import open_app


async def add_event(user: User, title: str, day: str, time: str) -> None:
    """The day is as in `7 October`, in the month on show or later. An editor that is open is used as it is."""
    await open_app(user, "Calendar")
    await user.react()
    if not user.see("Starts at", role="field"):
        await _choose_day(user, day)
        await user.click("New event")
    await user.fill("Title", title)
    await user.fill("Starts at", time)
    await user.click("Save")


async def move_event(user: User, title: str, day: str, *, to_day: str, to_time: str) -> None:
    await _open_today(user)
    await _choose_day(user, day)
    await user.click(title, role="button")
    await user.click("Change date")
    await _choose_day(user, to_day)
    await user.fill("Starts at", to_time)
    await user.click("Save")


async def find_free_afternoon(user: User, days: list[str]) -> str:
    """Returns the first of these days on which nothing starts at noon or later, and leaves it showing."""
    await _open_today(user)
    for day in days:
        await _choose_day(user, day)
        agenda = " ".join(each.text for each in await user.read_list())
        if all(int(hour) < 12 for hour in re.findall(r"(\d\d):\d\d", agenda)):
            return day
    raise UserIsStuck("No afternoon is free.")


async def _open_today(user: User) -> None:
    await open_app(user, "Calendar")
    await user.click("Jump to today")


async def _choose_day(user: User, day: str) -> None:
    await user.react()
    while not user.see(day, role="button"):
        await user.click("Next month")
        await user.react()
    await user.click(day, role="button")
