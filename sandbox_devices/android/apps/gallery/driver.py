import re

from pesterbox.user import User
from sandbox_devices.android.driver import open_first_screen, read_screen

PHOTO_NAME = r"(\w+\.jpg)"


async def find_photo(user: User, album: str, day: str) -> str:
    """Returns the name of the album's photo from a day, such as `Monday 5 October`."""
    await open_first_screen(user, "Gallery")
    await user.click(album, role="tab")
    await user.click(re.compile(PHOTO_NAME), role="button")
    while not any(text.startswith(day) for text in await read_screen(user)):
        await user.click("Next", role="button")
    return await user.read(PHOTO_NAME)
