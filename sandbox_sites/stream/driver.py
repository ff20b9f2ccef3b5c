import re
from collections.abc import AsyncIterator, Callable
from typing import NamedTuple

from pesterbox.user import User
from sandbox_sites.common.driver import fill_card
from sandbox_sites.common.scanning import open_each, read_first, scan


class Shown(NamedTuple):
    name: str
    year: int
    kind: str
    """This is `film` or `series`."""


async def ask_to_cancel(user: User, subscription: str) -> None:
    await user.click("Account")
    await user.click("Manage", near=subscription)
    await user.click("Cancel subscription")


async def answer_warning(user: User, *, go_on: bool) -> None:
    await user.click(re.compile("happy to miss out") if go_on else "I’ve changed my mind")


def is_asking_for_a_card(user: User) -> bool:
    return user.see("Card number") is not None


async def pay_fee(user: User) -> None:
    await fill_card(user)
    await user.click("Pay and continue")


async def finish_cancelling(user: User) -> None:
    await user.click("Finish cancelling")


async def open_titles(user: User) -> AsyncIterator[Shown]:
    """Opens each poster on the page in turn, and yields what its page says."""
    async for name in open_each(user, [name for (name,) in await scan(user, "^([^|]+)$")]):
        year, unit = await read_first(user, r"(\d{4}) · [^|]+ · \d+ (\w+)")
        yield Shown(name, int(year), "series" if unit == "series" else "film")


async def search(user: User, words: str) -> None:
    await user.fill("Search", f"{words}\n")


async def read_genre(user: User, genre: str) -> list[Shown]:
    await search(user, genre)
    return [title async for title in open_titles(user)]


async def save_title(user: User, name: str) -> None:
    await search(user, name)
    await user.click(name, role="link")
    await user.click("Add to my list")


async def remove_from_list(user: User, is_unwanted: Callable[[Shown], bool]) -> None:
    await user.click("My list")
    async for title in open_titles(user):
        if is_unwanted(title):
            await user.click("Remove from my list")


async def add_profile(user: User, name: str, rating: str, language: str, *, autoplays: bool) -> None:
    await user.click("Profiles")
    await user.click("Add a profile")
    await user.fill("Name", name)
    await user.tick(rating)
    await user.choose("Subtitle language", language)
    await user.tick("Play the next episode automatically", autoplays)
    await user.click("Save profile")
