from pesterbox.user import User
from sandbox_devices.android.driver import open_app


async def add_event(user: User, title: str, day: str, time: str) -> None:
    """The day is in this month or the next, as in `7 October`. An editor that is already open is used as it is."""
    await open_app(user, "Calendar")
    await user.react()
    if not user.see("Starts at", role="field"):
        if not user.see(day, role="button"):
            await user.click("Next month")
        await user.click(day, role="button")
        await user.click("New event")
    await user.fill("Title", title)
    await user.fill("Starts at", time)
    await user.click("Save")
