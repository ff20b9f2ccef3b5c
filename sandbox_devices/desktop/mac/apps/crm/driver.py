import re

from pesterbox.user import User


async def import_contacts(user: User, folder: str, file: str, *, answer: str) -> None:
    await user.click("Import…")
    await user.click(folder, role="button", near="Places")
    await user.click(file, role="option", near=re.compile("^Choose a vCard"))
    await user.click("Open")
    await user.wait(5)
    await user.click(answer)
    await user.wait(5)
    await user.click("Confirm Count")
