from pesterbox.user import User
from sandbox_devices.ios.driver import open_app


async def visit(user: User, address: str) -> None:
    await open_app(user, "Safari")
    await user.click("Address", role="button")
    await user.fill("Address", address)
    await user.press("Enter")
