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


async def read_alarms(user: User) -> dict[str, str]:
    """Returns the label and the days of each alarm, as they are shown, by its time."""
    await open_app(user, "Clock")
    await user.click("Alarm", role="tab")
    cards = (each for each in await user.read_list("button") if each.name.startswith("Edit alarm"))
    return {card.name.split()[-1]: card.text for card in cards}


async def stop_repeating(user: User, time: str, weekday: str) -> None:
    await user.click(f"Edit alarm {time}")
    await user.tick(weekday, False)
    await user.click("OK", role="button")
