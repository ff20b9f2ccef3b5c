"""A device with a mouse, and sites inside devices, through a real server."""

import re

import pytest

from pesterbox import actions
from pesterbox.errors import ApiError
from tests.driving import local_client

DESK, SLATE = "desk-01", "desk-02"


@pytest.fixture(scope="module")
def box(server_environment):
    with local_client(server_environment, DJANGO_SETTINGS_MODULE="tests.screens.desk.settings") as client:
        yield client


def test_a_mouse_makes_every_gesture_and_two_clicks_stay_two(play_script):
    async def script(user):
        x, y = user.see("Pad").point
        await user.click("Pad")
        await user.click("Pad")
        await user.double_click("Pad")
        await user.long_press("Pad")
        await user.do(actions.Click(x=x, y=y, hold_ms=900))
        await user.do(actions.Drag(path=[(x, y), (x + 90, y)]))
        for action in (actions.PointerDown(x=x, y=y), actions.Move(x=x + 9, y=y), actions.PointerUp(x=x + 30, y=y)):
            await user.do(action)
        assert await user.read("Heard (.*)") == "tap tap tap double long tap drag90 drag30"
        for action in (actions.Pinch(x=x, y=y, scale=2), actions.System(button="back")):
            with pytest.raises(ApiError, match="mouse"):
                await user.do(action)

    play_script(DESK, script)


@pytest.mark.sweep
@pytest.mark.parametrize("task", [DESK, SLATE])
def test_a_site_in_a_frame_is_used_like_any_other(play_script, task):
    async def script(user):
        await user.fill("Go to", "news.local\n")
        await user.press("ctrl+a")
        await user.press("ctrl+c")
        await user.click(re.compile("^Contact|^About|^Privacy"), role="link")  # in the footer
        assert await user.read("At (.*)") != "news.local/"
        await user.click("Go back")
        assert await user.read("At (.*)") == "news.local/"
        await user.click("Go back")
        await user.click("New file")
        await user.click("File name", role="field")
        await user.press("ctrl+v")
        assert user.see("File name", role="field").value == "news.local"
        await user.press("F2")
        assert not user.see("File name")
        await user.click("Hide")
        await user.click("Show")
        assert user.see("File name", role="field").value == "news.local"
        await user.fill("File name", "a.txt")
        await user.click("Save")
        assert await user.read_file("a.txt") == ""
        await user.fill("Go to", "example.com\n")
        assert user.see("This site can’t be reached")

    play_script(task, script)


def test_a_frame_works_in_the_callers_own_browser(box, chrome):
    episode = box.start(DESK, screen="own")
    chrome.get(episode.url)
    chrome.switch_to.frame(chrome.find_element("tag name", "iframe"))
    chrome.find_element("partial link text", "Downloads").click()
    chrome.switch_to.default_content()
    assert chrome.find_element("xpath", "//p[.='At files.local/Downloads/']")
    assert episode.grade().violations == []
