"""A grade counts loops, clicks that an interruption took, and tokens."""

import pytest

from pesterbox import actions
from pesterbox.observations import Observation, Screenshot
from pesterbox_server.runner.loops import LoopDetector
from tests.driving import click, payloads, put_chat_away, see, tree, wait

A, B, DOWN = actions.Click(x=10, y=10), actions.Click(x=500, y=10), actions.Scroll(x=9, y=9, dy=300)


def loops_in(played, pictures):
    detector = LoopDetector()
    shots = (Screenshot(image=each, format="png", width=1, height=1) for each in pictures)
    seen = (Observation(step=0, time=0, done=False, screens={"browser": shot}) for shot in shots)
    return sum(detector.begins_a_loop([action], after) for action, after in zip(played, seen, strict=True))


@pytest.mark.parametrize(
    ("played", "pictures", "loops"),
    [
        ([A] * 2, "aa", 0),
        ([A] * 3, "aaa", 1),
        ([A] * 40, "a" * 40, 1),
        ([A, actions.Click(x=14, y=7), A], "aaa", 1),
        ([A, B, actions.Click(x=60, y=10)], "aaa", 0),
        ([A, actions.Click(x=10, y=10, button="right"), A], "aaa", 0),
        ([DOWN] * 4, "abcd", 0),
        ([DOWN] * 5, "abccc", 1),
        ([A, B] * 3, "ababab", 1),
        ([A, B] * 3, "abcbdb", 0),
        ([actions.Wait(seconds=1)] * 9, "a" * 9, 0),
        ([A, actions.Wait(seconds=1)] * 3, "a" * 6, 1),
        ([A] * 3 + [B] * 3, "aaabbb", 2),
    ],
)
def test_a_loop_is_the_same_turns_three_times_with_the_same_pictures(played, pictures, loops):
    assert loops_in(played, pictures) == loops


def test_an_agent_that_clicks_the_page_beneath_a_wall_loops_and_has_its_clicks_taken(start):
    episode = start("popups-01")
    for _ in range(4):
        episode.step({"type": "click", "x": 30, "y": 600}, notes={"input_tokens": 1000, "output_tokens": 30})
    click(episode, "Reject all")
    episode.step({"type": "finish"}, notes={"input_tokens": 500})
    grade = episode.grade()
    assert (grade.loops, grade.taken_clicks, grade.input_tokens, grade.output_tokens) == (1, 4, 4500, 120)
    assert {each["kind"] for each in payloads(episode, "interruption.blocked_a_click")} == {"cookie-wall"}


def test_a_click_on_a_chat_is_taken_and_one_on_its_button_or_beside_it_is_not(start):
    episode = start("popups-11")
    episode.step(wait(10))
    x, y = next(each for each in tree(episode).walk() if each.name.startswith("Hi there")).box[:2]
    episode.step([{"type": "click", "x": x + 5, "y": y + 5}, {"type": "click", "x": 20, "y": 600}])
    assert see(episode, "Close chat")
    assert put_chat_away(episode).grade().taken_clicks == 1


def test_invalid_turns_are_no_loop(start):
    episode = start("popups-01")
    for _ in range(3):
        episode.step({"type": "move", "x": 30, "y": 600}, notes={"invalid": "No action."})
    grade = episode.grade()
    assert (grade.invalid_actions, grade.loops) == (3, 0)
