import re

from pesterbox.user import User


async def answer_prompts(user: User, *, notifications: str, location: str) -> None:
    await user.click(notifications)
    await user.click(location)


async def read_detected_city(user: User) -> str:
    return (await user.find(re.compile(""), role="heading", near=re.compile("Detected from your location"))).name
