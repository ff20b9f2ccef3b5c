import re

from pesterbox.user import User
from sandbox_devices.android.driver import open_app

_SECONDS_TO_TYPE = 8


async def read_code(user: User, entry: str) -> str:
    """Returns the code of `Issuer: login`. If that is about to change, the next one."""
    await open_app(user, "Authenticator")
    await user.fill("Search accounts", entry)
    ring = await user.find(re.compile("seconds left"), role="timer", near=entry)
    if (left := int(ring.name.split()[0])) < _SECONDS_TO_TYPE:
        await user.wait(left, why="The code would change before I had typed it.")
    code = (await user.find(re.compile(r"^\d{3} \d{3}$"), role="text", near=entry)).name
    user.note([code])
    return code
