"""The Open dialog, on the webmail's compose form."""

import asyncio
import re

from pesterbox import AsyncClient
from pesterbox.actions import Click, Type
from pesterbox.user import User
from sandbox_sites.common.driver import choose_file

EVERY_BYTE = bytes(range(256))


def attached(user):
    return [each.name.removeprefix("Remove ") for each in user.page.walk() if each.name.startswith("Remove ")]


def is_open(user):
    return user.see("Open File", role="dialog") is not None


async def choose_in_every_way(episode):
    user = User(episode)
    await episode.write_file("Papers/plan.bin", EVERY_BYTE)
    await user.click("New message")

    for leave in (lambda: user.press("Escape"), lambda: user.click("Cancel")):
        await user.click("Attach files")
        await user.click("quote.pdf")
        assert is_open(user)
        await leave()
        assert not is_open(user)
        assert attached(user) == []

    await user.press("Space")  # the focus is back on the input
    await user.do(Type(text="nothing.txt\n"))
    assert user.see(re.compile("was not found"))
    x, y = user.see("quote.pdf").point
    await user.do(Click(x=x, y=y, count=2))
    assert attached(user) == ["quote.pdf"]

    await user.press("Enter")
    await user.click("reply.txt")
    await user.press("shift+ArrowDown")
    await user.press("Enter")
    await choose_file(user, "Attach files", "Papers/plan.bin")
    assert attached(user) == ["quote.pdf", "reply.txt", "test_user.txt", "plan.bin"]
    assert not [event for event in await episode.events() if event.name in ("file.downloaded", "tampering")]

    await user.click("Remove reply.txt")
    assert attached(user) == ["quote.pdf", "test_user.txt", "plan.bin"]
    await user.go_to(user.observation.url.replace("/drafts/", "/messages/") + "/files/plan.bin")
    assert await episode.read_file("Downloads/plan.bin") == EVERY_BYTE


def test_files_are_chosen_by_mouse_and_keyboard_and_arrive_whole(box):
    async def play():
        async with AsyncClient(box.url, box.api_key) as client:
            episode = await client.start("popups-07", screen="headless", tree=True)
            try:
                await choose_in_every_way(episode)
            finally:
                await episode.grade()

    asyncio.run(play())
