from pesterbox.user import User
from sandbox_devices.android.driver import open_app


async def book_ride(user: User, destination: str) -> None:
    await open_app(user, "Cabbie")
    await user.click(destination, role="radio")
    await user.click("Pick me up here")
    await user.find("Cancel ride")
