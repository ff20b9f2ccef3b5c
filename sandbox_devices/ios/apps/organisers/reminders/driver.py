from collections.abc import Iterable

from pesterbox.user import User
from sandbox_devices.ios.driver import open_app


async def add_reminders(user: User, titles: Iterable[str]) -> None:
    await open_app(user, "Reminders")
    for title in titles:
        await user.fill("New Reminder", title)
        await user.press("Enter")
