"""This move reads a list that may be taller than the window."""

import re

from pesterbox.looking import CUT
from pesterbox.user import User


async def read_rows(user: User, pattern: str, role: str = "row") -> list[tuple[str, ...]]:
    """Returns the pattern's groups for each row that matches, from the top. A row's texts are joined by `|`.

    It leaves the page scrolled to its top. Rows that give the same groups count as one.
    """
    await user.react()
    rows: dict[tuple[str, ...], None] = {}
    before, stride, scrolled = None, user.page.box[3] // 2, 0
    while user.page != before:
        before = user.page
        for row in (each for each in before.walk() if each.role == role):
            found = re.search(pattern, "|".join(each.name for each in row.walk() if each.name and not each.children))
            if found and CUT not in found[0]:
                rows[found.groups()] = None
        await user.scroll(stride)
        await user.react()
        scrolled += stride
    if scrolled > stride:
        await user.scroll(-scrolled)
    return list(rows)
