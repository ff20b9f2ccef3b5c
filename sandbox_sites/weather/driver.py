import re
from typing import Literal

from pesterbox.user import User

_LOCATION = {"once": "Allow this time", "always": "Allow while visiting the site", "never": "Never allow"}


async def answer_prompts(user: User, *, notifications: bool, location: Literal["once", "always", "never"]) -> None:
    await user.click("Allow" if notifications else "Block")
    await user.click(_LOCATION[location])


async def read_detected_city(user: User) -> str:
    return (await user.find(re.compile(""), role="heading", near=re.compile("Detected from your location"))).name
