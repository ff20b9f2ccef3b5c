from pesterbox.user import User
from sandbox_devices.android.driver import open_app


async def play(user: User, name: str) -> None:
    await open_app(user, "VLC")
    await user.click(name, role="button")


async def play_in_pip(user: User, name: str) -> None:
    await play(user, name)
    await user.click("More actions")
    await user.click("Pop-Up player")
