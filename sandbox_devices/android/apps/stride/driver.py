import re
from itertools import pairwise

from pesterbox.user import User
from sandbox_devices.android.driver import open_app, read_screen


async def read_steps(user: User) -> list[int]:
    """Returns the steps of each of the six days before today, oldest first."""
    await open_app(user, "Stride")
    await user.find(re.compile("day$"), role="button")
    *days, _ = [each.name for each in user.page.walk() if each.role == "button" and each.name.endswith("day")]
    steps = []
    for day in days:
        await user.click(day, role="button")
        count = next(text for text, after in pairwise(await read_screen(user)) if re.fullmatch("of .* steps", after))
        steps.append(int(count.replace(",", "")))
    return steps
