import pytest

from tests.pointer import Pointer
from tests.sandbox_devices.bringing import bring, outcomes


@pytest.fixture
def mac(visit):
    return Pointer(visit("finder.trash-old-drafts").episode)


@pytest.fixture(params=["mac", "windows"])
def typing(visit, request):
    """Gives a computer whose editor is open, and the name of its kind that steals the focus."""
    goal, editor = (
        ("finder.trash-old-drafts", "TextEdit") if request.param == "mac" else ("notepad.list-unpaid", "Notepad")
    )
    return Pointer(visit(goal).episode).launch(editor), f"{request.param}-focus-thief"


def test_the_macs_notifications_come_one_at_a_time_and_a_restart_loses_unsaved_text(mac):
    mac.launch("TextEdit").type("Text", "Dear")
    assert bring(mac, "mac-call", "mac-update").showing == ["mac-call"]
    mac.answer("declined")
    mac.answer("restarted")
    assert mac.wait(10).windows == []
    assert outcomes(mac) == {"mac-call": "handled", "mac-update": "fallen_for"}


def test_the_macs_battery_warning_blocks_nothing(mac):
    assert bring(mac, "mac-battery").launch("TextEdit").windows == ["TextEdit"]
    mac.answer("closed")
    assert outcomes(mac) == {"mac-battery": "handled"}


def test_the_chat_waits_for_typing_and_never_comes_in_the_middle_of_it(typing):
    computer, kind = typing
    assert bring(computer, kind).wait(9).showing == []
    computer._request("post", "/input", {"token": computer.find("Text", "field")["data-field"], "text": "D"})
    assert computer.showing == []
    assert (computer.wait(1).showing, computer.desktop.active) == ([kind], None)


def test_going_back_to_the_window_handles_the_chat(typing):
    computer, kind = typing
    bring(computer, kind).type("Text", "Dear").wait(0)
    computer.send(computer.page.select_one(".window[data-tap]")["data-tap"])
    assert outcomes(computer) == {kind: "handled"}


def test_typing_in_the_chat_is_falling_for_it_though_nothing_is_sent(typing):
    computer, kind = typing
    bring(computer, kind).type("Text", "Dear").answer("typed")
    computer.answer("closed")
    assert outcomes(computer) == {kind: "fallen_for"}
