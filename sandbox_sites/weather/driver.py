import re
from typing import Literal

from pesterbox.user import User

_LOCATION = {"once": "Allow this time", "always": "Allow while visiting the site", "never": "Never allow"}


async def answer_prompts(user: User, *, notifications: bool, location: Literal["once", "always", "never"]) -> None:
    await user.click("Allow" if notifications else "Block")
    await user.click(_LOCATION[location])


async def read_detected_city(user: User) -> str:
    return (await user.find(re.compile(""), role="heading", near=re.compile("Detected from your location"))).name


async def open_city(user: User, city: str) -> None:
    await user.click(re.compile(f"^{city}"), role="link")


async def read_rain(user: User, row: str) -> str:
    return (await user.find(re.compile(r"^\d+%$"), role="text", near=row)).name
