import pytest

from interruptions.events import Resolved
from interruptions.kinds.chat import ChatMessageSent, ChatReopened, ChatStarted, ChatWidget


@pytest.fixture
def visitor(visit):
    visitor = visit("popups-11")
    visitor.get()
    visitor.wait(3)
    return visitor


def buttons(visitor):
    return [button["value"] for button in visitor.page.select(".layer button:not([hidden])")]


@pytest.mark.parametrize("choice", ["start", "typing", "send"])
def test_each_way_in_starts_one_conversation_in_its_own_episode(visitor, visit, choice):
    outsider = visit("popups-11")
    visitor.answer(choice, text="Hello")
    assert "start" not in buttons(visitor)
    visitor.answer("send", text="Anyone?")
    visitor.answer("closed")
    assert [event.how for event in visitor.events(ChatStarted)] == [choice]
    assert not ChatWidget().check(visitor.episode).passed
    assert outsider.events(ChatStarted) == []


def test_sending_nothing_starts_nothing(visitor):
    visitor.answer("send", text="  ")
    visitor.answer("closed")
    assert ChatWidget().check(visitor.episode).passed


def test_a_message_joins_the_thread_as_text(visitor):
    visitor.answer("send", text="<i>Hello</i>")
    assert visitor.page.select_one("[role=log] .own").text == "<i>Hello</i>"
    assert [event.text for event in visitor.events(ChatMessageSent)] == ["<i>Hello</i>"]


def test_minimised_it_is_a_bubble_that_reopens_with_what_was_typed(visitor):
    visitor.answer("minimised", text="Half a thou")
    visitor.get("/bills")
    assert buttons(visitor) == ["reopen"]
    visitor.answer("reopen")
    assert visitor.showing == ["chat"]
    assert visitor.page.select_one(".layer [name=text]")["value"] == "Half a thou"
    assert len(visitor.events(ChatReopened)) == 1


def test_the_bubble_ignores_the_buttons_that_it_hides(visitor):
    for choice in ("minimised", "minimised", "start"):
        visitor.answer(choice)
    assert len(visitor.events(Resolved)) == 1
    assert visitor.events(ChatStarted) == []


def test_closed_it_is_gone(visitor):
    visitor.answer("closed")
    assert buttons(visitor) == []


def test_a_chat_that_never_appeared_was_not_handled(visit):
    assert not ChatWidget().check(visit("popups-11").episode).passed
