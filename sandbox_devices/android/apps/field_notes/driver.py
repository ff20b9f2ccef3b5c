import re

from pesterbox.user import User


async def add_location(user: User) -> None:
    await user.click("Add location")
    await user.find(re.compile("° N|^Near "), role="button")


async def save_as(user: User, title: str) -> None:
    await user.fill("Title", title)
    await user.click("Save")
