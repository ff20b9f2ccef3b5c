import re

from pesterbox.user import User
from sandbox_devices.android.driver import go_up, open_first_screen, read_screen


async def send_to(user: User, contact: str) -> None:
    """Starts in the composer."""
    await user.click("Add from contacts")
    await user.click(contact, role="button")
    await user.click("Send")


async def start_afresh(user: User) -> None:
    await user.click("Discard")
    await user.click("Compose", role="button")


async def read_emails(user: User, words: str) -> dict[str, str]:
    """Returns the text of each email in the inbox that has these words in its subject, by subject and newest first."""
    await _open_inbox(user)
    texts = {}
    for subject in [each.name for each in await user.read_list("button") if words in each.name]:
        await user.click(subject, role="button")
        texts[subject] = max(await read_screen(user), key=len)
        await go_up(user)
    return texts


async def find_in_emails(user: User, words: str, pattern: str) -> str:
    """Returns the pattern's group from the newest of those emails that has it."""
    return str(re.findall(pattern, "\n".join((await read_emails(user, words)).values()))[0])


async def reply(user: User, subject: str, text: str) -> None:
    await _open_inbox(user)
    await user.click(subject, role="button")
    await user.click("Reply", role="button")
    await user.fill("Compose email", text)
    await user.click("Send")


async def _open_inbox(user: User) -> None:
    await open_first_screen(user, "Work Mail")
    await user.click("Inbox", role="tab")
