from pesterbox.user import User
from sandbox_devices.ios.driver import open_page, read_region


async def read_conversation(user: User, name: str) -> str:
    await open_page(user, "Messages", name)
    return await read_region(user, "Conversation")


async def send_text(user: User, name: str, text: str) -> None:
    await open_page(user, "Messages", name)
    await user.fill("Message", text)
    await user.click("Send", role="button")
