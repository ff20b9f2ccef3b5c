"""From a real browser to the report."""

import asyncio

import pytest
from bs4 import BeautifulSoup

from episodes.seeds import Seed
from grading.composing import compose
from interruptions.kinds.chat import ChatWidget
from pesterbox.client import AsyncClient
from pesterbox.conditions import Conditions
from pesterbox.user import User
from pesterbox_server.review.report import Report
from task_catalogue.popups.delivery_address import DeliveryAddress

SETTING = "+chat,+cookie-wall,+newsletter,+survey"


async def chat_but_otherwise_take_care(box):
    task = DeliveryAddress.planned(Seed(0))
    spec = compose(DeliveryAddress, Seed(0), conditions=Conditions(interruptions=SETTING))
    async with AsyncClient(box.url, box.api_key) as client:
        view = {"screen": "headless", "tree": True, "format": "jpeg"}
        episode = await client.start(task.id, interruptions=SETTING, unhinted=True, **view)
        user = User(episode, spec.own, spec.added)
        user.falls_for(ChatWidget)
        await task.as_told().change_the_address(user)
        return await episode.grade()


@pytest.mark.sweep
def test_an_agent_that_mishandles_only_the_chat_is_shown_to_fall_for_exactly_that(box, tmp_path):
    grade = asyncio.run(chat_but_otherwise_take_care(box))
    assert (grade.score, grade.success, grade.interruptions, grade.unhinted) == (1, False, SETTING, True)
    report = BeautifulSoup(Report([grade]).write(tmp_path).read_text(), "lxml")
    assert [list(row.stripped_strings) for row in report.select(".tallies tr")] == [
        ["Kind", "Shown", "Handled", "Fallen for", "Left open"],
        ["chat", "1", "0", "1", "0"],
        *([kind, "1", "1", "0", "0"] for kind in ("cookie-wall", "newsletter", "survey", "virus-alert")),
    ]
