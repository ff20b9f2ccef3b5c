import re

from pesterbox.user import User


def is_turned_away(user: User) -> bool:
    return user.see(re.compile("can’t come in")) is not None


async def read_price(user: User, wine: str) -> str:
    await user.fill("Search wines", wine)
    await user.press("Enter")
    await user.click(wine, role="link")
    return await user.read(r"(.+) a bottle")
