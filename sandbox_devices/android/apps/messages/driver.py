import re

from pesterbox.user import User
from sandbox_devices.android.driver import open_first_screen, read_screen


async def find_in_texts(user: User, name: str, pattern: str) -> list[str]:
    """Returns the pattern's group for each of its matches in the latest texts of a conversation, oldest first."""
    await open_first_screen(user, "Messages")
    await user.click(name, role="button")
    return re.findall(pattern, "\n".join(await read_screen(user)))


async def send_text(user: User, name: str, text: str) -> None:
    await open_first_screen(user, "Messages")
    await user.click("Start chat", role="button")
    await user.click(name, role="button")
    await user.fill("Text message", text)
    await user.click("Send", role="button")
