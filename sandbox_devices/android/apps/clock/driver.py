from pesterbox.user import User
from sandbox_devices.android.driver import open_app


async def add_alarm(user: User, time: str, label: str) -> None:
    """An editor that is already open is used as it is."""
    await open_app(user, "Clock")
    await user.react()
    if not user.see("Enter time", role="dialog"):
        await user.click("Add alarm")
    for field, text in zip(("Hour", "Minute", "Label"), (*time.split(":"), label), strict=True):
        await user.fill(field, text)
    await user.click("OK", role="button")
