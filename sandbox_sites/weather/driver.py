import re
from typing import Literal

from pesterbox.user import User
from sandbox_sites.common.scanning import read_first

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


async def search_and_open(user: User, city: str) -> None:
    await user.fill("Find a city", f"{city}\n")
    await open_city(user, city)


async def read_rain_and_wind(user: User, city: str, day: str) -> tuple[int, int]:
    await search_and_open(user, city)
    rain, wind = await read_first(user, rf"^{day} .* (\d+)% \| (\d+) km/h", role="row")
    return int(rain), int(wind)


async def set_alert(user: User, city: str, *, condition: str, limit: int, time: str, email: str) -> None:
    await search_and_open(user, city)
    await user.click(f"Set an alert for {city}")
    await user.tick(re.compile(f"^{condition}", re.IGNORECASE))
    await user.fill("Limit", str(limit))
    await user.choose("Send it at", time)
    await user.fill("Email address", email)
    await user.click("Save alert")
