import re
from datetime import UTC, datetime
from typing import NamedTuple

from pesterbox.user import User
from sandbox_sites.common.scanning import read_rows


class Clipping(NamedTuple):
    published: datetime
    headline: str
    author: str


async def read_present_level(user: User) -> str:
    return await user.read(r"now stands at (\d+%)")


async def read_last_years_level(user: User) -> str:
    return await user.read(r"last year the reservoir was (\d+%)")


async def open_story(user: User, word: str) -> None:
    """Searches for a word that only one headline has, and opens that story."""
    await user.fill(re.compile("^Search the "), word)
    await user.click("Search", role="button")
    [headline] = await _read_headlines(user)
    await user.click(headline, role="link")


async def read_name(user: User, context: str) -> str:
    """Returns the full name that stands at the `{}` of these words in the story."""
    return await user.read(context.format(r"([A-Z]\w+ [A-Z]\w+)"))


async def read_section(user: User, section: str) -> list[str]:
    """Returns its headlines, the newest first."""
    await user.click(section, role="link")
    return await _read_headlines(user)


async def send_letter(user: User, headline: str, text: str, name: str, town: str) -> None:
    await user.click(headline, role="link")
    await user.click("Write to the editor", role="link")
    await user.fill("Your letter", text)
    await user.fill("Your name", name)
    await user.fill("Your town", town)
    await user.click("Send letter")


async def read_saved(user: User) -> list[Clipping]:
    await user.click("Saved stories", role="link")
    rows = await read_rows(user, r"^([^|]+)\|By (.+) · ([^|]+)", "article")
    return [
        Clipping(datetime.strptime(at, "%d %B %Y, %H:%M").replace(tzinfo=UTC), headline, author)
        for headline, author, at in rows
    ]


async def remove_saved(user: User, headline: str) -> None:
    await user.click("Remove", near=headline)


async def _read_headlines(user: User) -> list[str]:
    return [headline for (headline,) in await read_rows(user, r"^\w+\|([^|]+)\|[^|]+\|[^|]+ago$", "article")]
