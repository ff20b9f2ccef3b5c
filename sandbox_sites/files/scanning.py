"""These help a driver to read a page."""

import re
import time
from datetime import date

from pesterbox.looking import CUT, Name, named
from pesterbox.user import STRIDE, User


async def read_down(user: User, role: str, pattern: str, *, within: Name | None = None) -> list[tuple[str, ...]]:
    """Scrolls to the foot of the page. Returns the pattern's groups, once for each element that reads differently."""
    found: list[tuple[str, ...]] = []
    before = None
    await user.react()
    while user.page != before:
        before = user.page
        scopes = [before] if within is None else named(before, within)
        texts = (each.name or each.text for scope in scopes for each in scope.walk() if each.role == role)
        found += [match.groups() for text in texts if CUT not in text and (match := re.fullmatch(pattern, text))]
        await user.scroll(int(before.box[3] * STRIDE))
        await user.react()
    return list(dict.fromkeys(found))


def as_date(text: str) -> date:
    """Reads a date such as `5 October 2026`."""
    return date(*time.strptime(text, "%d %B %Y")[:3])
