from pesterbox.user import User


async def open_reading_form(user: User) -> None:
    await user.click("Send a reading")


async def submit_reading(user: User, reading: int) -> None:
    await user.fill("Meter reading", str(reading))
    await user.click("Submit")
