import re

from pesterbox.actions import Type
from pesterbox.looking import part_of
from pesterbox.user import User
from sandbox_sites.common.driver import append_line, choose_file


async def begin_reply(user: User, query: str, text: str) -> None:
    """Replies to the first message that the search finds, and leaves the composer open."""
    await user.fill("Search mail", f"{query}\n")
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


async def search(user: User, query: str) -> int:
    """Returns how many messages were found."""
    await user.fill("Search mail", f"{query}\n")
    return int(await user.read(r"^(\d+) messages?$"))


async def open_found(user: User, query: str, place: int = 0) -> None:
    """Opens one of the first few messages that the search finds, which has the newest first."""
    await search(user, query)
    await _open_listed(user, place)


async def forward(user: User, recipient: str) -> None:
    await user.click("Forward", role="link")
    await user.fill("To", recipient)
    await send(user)


async def move_found_to_inbox(user: User, query: str) -> None:
    """The search must be of another folder."""
    while await search(user, query):
        await _open_listed(user, 0)
        await user.click("Move to Inbox", role="button")


async def lowest_quote(user: User, timber: str) -> int:
    """Returns the lowest total in pounds, with delivery, of the quotes that were not withdrawn."""
    totals = {}
    for place in reversed(range(await search(user, f'"{timber} boards"'))):
        await _open_listed(user, place)
        text, firm = await user.read("(.+) Yours faithfully"), await user.read("Yours faithfully, (.+)")
        totals[firm] = None if "withdraw" in text else sum(map(int, re.findall(r"£(\d+)", text)))
    return min(filter(None, totals.values()))


async def _open_listed(user: User, place: int) -> None:
    await user.react()
    await user.click_on([each for each in part_of(user.page, "Messages").walk() if each.role == "link"][place])
