"""What the browser itself puts on screen: each is in the picture, waits for the agent, and hangs no step."""

from functools import partial

import pytest

from grading.registry import find_task
from pesterbox_server.runner.batch import Job
from tests.browsers import played_on
from tests.driving import click, key, navigate, payloads, play, see, tree, typing, wait


@pytest.fixture
def start(start, screen):
    return partial(start, **played_on(screen))


def picture(episode):
    return episode.observation.screens["browser"].to_pillow()


@pytest.mark.parametrize("screen", ["window"])
def test_permission_prompts_come_one_after_the_other_and_wait(start):
    episode = start("popups-08")
    episode.step([wait(600), {"type": "move", "x": 900, "y": 500}])
    assert see(episode, "Block")
    click(episode, "Block")
    assert see(episode, "Allow this time")
    assert not see(episode, "Block")
    assert [milestone.earned for milestone in episode.grade().milestones] == [1, 0, 0]


@pytest.mark.sweep
def test_the_reference_answers_a_prompt_before_the_alert_whose_close_button_it_hides(box):
    grade = play(box, Job(find_task("popups-08"), 2, "default", "reference", "window", interruptions="storm"))
    assert grade.success, grade.error
    assert {each.name: each.outcome for each in grade.encounters}["virus-alert"] == "handled"


def test_the_leave_page_dialog_waits_through_other_actions_and_either_answer_works(start):
    episode = start("popups-15")
    click(episode, "Onboarding")
    click(episode, "Edit section: Week 1")
    click(episode, "Page text")
    editor = episode.step(typing("unsaved")).url
    episode.step([navigate("wiki.local/"), wait(600), {"type": "scroll", "x": 600, "y": 600, "dy": 100}])
    assert [child.name for child in tree(episode).children] == ["Leave site?"]
    assert click(episode, "Cancel").url == editor
    assert "unsaved" in see(episode, "Page text").value
    episode.step(navigate("wiki.local/"))
    assert click(episode, "Leave").url == "http://wiki.local/"
    assert len(payloads(episode, "wiki.edit_discarded")) == 1


def test_a_pop_up_has_its_own_size_takes_the_focus_and_gives_it_back_when_closed(start):
    episode = start("popups-13")
    page = tree(episode).box
    assert click(episode, "Sign in with SandboxID").url.startswith("http://sandboxid.local/authorize")
    left, top, width, _ = tree(episode).box
    assert width == 480
    episode.step(key("Tab"))
    assert any(element.focused for element in tree(episode).walk())
    close_button = {"type": "click", "x": left + width - 20, "y": top - 52}
    assert (episode.step(close_button).url, tree(episode).box) == ("http://planner.local/", page)
    episode.step(key("Tab"))
    assert any(element.focused for element in tree(episode).walk())


def test_a_download_shows_in_the_toolbar_whose_list_opens_and_it_is_in_the_workspace(start):
    episode = start("popups-04")
    episode.step([wait(10)])
    episode.step(key("Escape"))
    click(episode, "Statements")
    button, bubble = (1164, 46, 1198, 80), (900, 100, 1190, 170)
    before = picture(episode)
    click(episode, "CSV")
    assert picture(episode).crop(button) != before.crop(button)
    episode.step([{"type": "click", "x": 1181, "y": 63}, wait(1)])
    assert picture(episode).crop(bubble) != before.crop(bubble)
    [download] = payloads(episode, "file.downloaded")
    assert episode.read_file(download["path"]).startswith(b"Account,Date,")
