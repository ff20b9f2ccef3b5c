import re

from pesterbox.actions import Type
from pesterbox.user import User
from sandbox_sites.common.driver import append_line, choose_file


async def begin_reply(user: User, search: str, text: str) -> None:
    """Replies to the first message that the search finds, and leaves the composer open."""
    await user.fill("Search mail", f"{search}\n")
    await user.click(re.compile("Re: "), role="link")
    await user.click("Reply")
    await user.do(Type(text=text))


async def rewrite(user: User, text: str) -> None:
    await user.fill("Message", text)


async def open_newest_draft(user: User) -> None:
    await user.click(re.compile("^Drafts"), role="link")
    await user.click(re.compile("^Draft "), role="link")


async def attach_and_send(user: User, path: str) -> None:
    await choose_file(user, "Attach files", path)
    await send(user)


async def open_draft(user: User, subject: str) -> None:
    await user.click(re.compile("^Drafts"), role="link")
    await user.click(re.compile(f"^Draft .*{subject}"), role="link")


async def add_line(user: User, line: str) -> None:
    await append_line(user, "Message", line)


async def send(user: User) -> None:
    await user.click("Send")
