import re
from collections.abc import Callable, Mapping
from decimal import Decimal

from pesterbox.user import User, UserIsStuck
from sandbox_sites.common.driver import fill_address, fill_card
from sandbox_sites.common.scanning import open_each, read_first, scan


def is_turned_away(user: User) -> bool:
    return user.see(re.compile("can’t come in")) is not None


async def read_price(user: User, wine: str) -> str:
    await user.fill("Search wines", wine)
    await user.press("Enter")
    await user.click(wine, role="link")
    return await user.read(r"(.+) a bottle")


async def search(user: User, words: str) -> list[str]:
    """Returns the names of the wines that are found."""
    await user.fill("Search wines", f"{words}\n")
    return [name for (name,) in await scan(user, r"([^|]+\d{4}[^|]*) \| \d+ cl")]


async def read_strengths(user: User, cuvee: str) -> list[tuple[Decimal, str]]:
    """Returns the alcohol and the price of each of a wine's bottlings."""
    found = []
    async for _ in open_each(user, await search(user, cuvee)):
        price = await user.read(r"(.+) a bottle")
        found.append((Decimal((await read_first(user, r"Alcohol \| ([\d.]+)%"))[0]), price))
    return found


async def add_to_basket(user: User, wine: str, bottles: int) -> None:
    """Starts from a list that has the wine."""
    await user.click(wine, role="link")
    await user.fill("Bottles", str(bottles))
    await user.click("Add to basket")


async def check_out(user: User, address: Mapping[str, str], email: str, message: str) -> None:
    """Starts from the basket, and takes the card from the workspace."""
    await user.click("Go to checkout")
    await fill_address(user, address)
    await user.fill("Your email address", email)
    await user.fill("Gift card message (optional)", message)
    await user.click("Continue to payment")
    await fill_card(user)
    await user.click(re.compile("^Pay "), role="button")


async def open_waiting_order(user: User, is_wanted: Callable[[str], bool]) -> str:
    """Opens the first order that has not been shipped and whose gift card is wanted. Returns its recipient's name."""
    await user.click("Orders")
    async for _ in open_each(user, [link for (link,) in await scan(user, r"^(Order \w+) .*Still in our cellar")]):
        name, message = await read_first(user, r"Going to \| ([^,]+),.*Gift card \| ([^|]+)")
        if is_wanted(message):
            return name
    raise UserIsStuck("No order has such a gift card.")


async def change_address(user: User, address: Mapping[str, str]) -> None:
    """Starts from the order's page."""
    await user.click("Change the address")
    await fill_address(user, address)
    await user.click("Save address")
