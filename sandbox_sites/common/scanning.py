"""These moves read a page that may be taller than the window.

Their patterns are matched against an element's runs of text, joined as in `Gallery | Seats 60 | £22`.
"""

import re
from collections.abc import AsyncIterator, Callable, Iterable
from datetime import UTC, date, datetime

from pesterbox.looking import CUT, Name, named
from pesterbox.observations import Element
from pesterbox.user import User, UserIsStuck


async def scan(user: User, pattern: str, *, role: str = "listitem") -> list[tuple[str, ...]]:
    """Scrolls to the foot of the page, and returns the pattern's groups for each element that it matches."""
    return [groups async for groups in _matches(user, pattern, role, _text_of)]


async def read_rows(user: User, pattern: str, role: str = "row") -> list[tuple[str, ...]]:
    """Does what `scan` does, and then scrolls back. A row's links count too, and its parts are joined by a bare `|`."""
    first = user.observation.step
    rows = [groups async for groups in _matches(user, pattern, role, _parts_of)]
    if (steps := user.observation.step - first) > 0:
        await user.scroll(-steps * user.page.box[3], why="That was all of it.")
    return rows


async def read_down(user: User, role: str, pattern: str, *, within: Name | None = None) -> list[tuple[str, ...]]:
    """Does what `scan` does, but the pattern must match the whole of an element's name, or else of its text."""
    found: dict[tuple[str, ...], None] = {}
    async for view in _views(user):
        scopes = [view] if within is None else named(view, within)
        texts = (each.name or each.text for scope in scopes for each in scope.walk() if each.role == role)
        matches = [match for text in texts if CUT not in text and (match := re.fullmatch(pattern, text))]
        user.note(match[0] for match in matches if match.groups() not in found)
        found |= dict.fromkeys(match.groups() for match in matches)
    return list(found)


async def read_first(user: User, pattern: str, *, role: str = "document") -> tuple[str, ...]:
    """Scrolls down only as far as the first match, and returns its groups."""
    async for groups in _matches(user, pattern, role, _text_of):
        return groups
    raise UserIsStuck(f"Nothing on {user.observation.url} matches {pattern!r}.")


async def open_each(user: User, links: Iterable[str]) -> AsyncIterator[str]:
    """Follows each of these links of the page in turn, and yields its name while its own page is open."""
    listing = user.observation.url or ""
    for link in links:
        if user.observation.url != listing:
            await user.go_to(listing)
        await user.click(link, role="link")
        yield link


def parse_day(written: str) -> date:
    """Reads such as `5 October 2026`."""
    return datetime.strptime(written, "%d %B %Y").replace(tzinfo=UTC).date()


async def _matches(
    user: User, pattern: str, role: str, text_of: Callable[[Element], str]
) -> AsyncIterator[tuple[str, ...]]:
    """Yields the groups of each match once."""
    seen: set[tuple[str, ...]] = set()
    async for view in _views(user):
        matches = (re.search(pattern, text_of(each)) for each in view.walk() if each.role == role)
        whole = (match for match in matches if match and CUT not in match[0])
        listed = {tuple(group and group.strip() for group in match.groups()): match[0] for match in whole}
        fresh = [groups for groups in listed if groups not in seen]
        seen.update(fresh)
        user.note(re.sub(r" ?\| ?", " · ", listed[groups]) for groups in fresh)
        for groups in fresh:
            yield groups


async def _views(user: User) -> AsyncIterator[Element]:
    """Yields what is in view, and again after each half a window of scrolling, down to the foot of the page."""
    await user.react()
    view = None
    while user.page != view:
        yield (view := user.page)
        await user.scroll(view.box[3] // 2, why="There is more to read below.")
        await user.react()


def _text_of(element: Element) -> str:
    return " | ".join(each.name for each in element.walk() if each.role == "text")


def _parts_of(element: Element) -> str:
    return "|".join(each.name for each in element.walk() if each.name and not each.children)
