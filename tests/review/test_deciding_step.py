"""The panel opens on the step that lost the points, and not on a later or an earlier one that was right."""

import re

import pytest

from episodes.events import PageRequested, log
from grading.grader import stored_grade
from grading.models import StoredGrade
from interruptions.events import ScriptClicked
from pesterbox.checks import equal, happened, holds, never, unmended
from pesterbox_server.review.replay import Replay
from tests.review.records import begin, finish, take_turn
from tests.review.test_pages import caption, find, running
from tests.visitor import Visitor

CLICK = {"type": "click", "x": 10, "y": 20}
FIRST, SECOND, THIRD = (PageRequested(site="a", method="GET", path="/", number=each) for each in (1, 2, 3))
RIGHT, WRONG = (holds(each, expected="", actual="") for each in (True, False))


def get(url=""):
    return lambda visitor: visitor.get(url)


def post(url, **data):
    return lambda visitor: visitor.post(url, data)


def answer(choice, **data):
    return lambda visitor: visitor.answer(choice, **data)


def wait(seconds):
    return lambda visitor: visitor.wait(seconds)


def click_through(kind):
    return lambda visitor: log(visitor.episode, ScriptClicked(site="news", target="Read more", through=kind))


@pytest.fixture
def replay(db):
    """Plays each act as one step on the real site, and gives the replay."""

    def play(task, *acts, **settings):
        visitor = Visitor(begin(task, **settings))
        for act in acts:
            act(visitor)
            take_turn(visitor.episode, CLICK)
        return Replay(finish(visitor.episode))

    return play


def opening(replay):
    return replay.failure.finding.name, replay.telling_frame.label


def met(replay):
    return {each.finding.name: (each.finding.outcome, each.frame.label) for each in replay.encounters}


@pytest.mark.parametrize(
    ("check", "faults"),
    [
        (never([FIRST, SECOND], "request"), (1, 2)),
        (happened([], "request"), ()),
        (equal(expected=1, actual=2).citing([SECOND, FIRST]), (2,)),
        (RIGHT.citing([FIRST]) & WRONG.citing([SECOND]) & RIGHT.citing([THIRD]), (2,)),
        (RIGHT.citing([FIRST]) & WRONG, ()),
        ((RIGHT & WRONG).citing([FIRST]), (1,)),
        (never([FIRST], "request").citing([THIRD]), (1,)),
        (WRONG.citing([THIRD]).blaming([FIRST]), (1,)),
        (WRONG.mentioning([FIRST]), ()),
        (RIGHT.blaming([FIRST]), ()),
    ],
)
def test_a_failed_check_knows_its_faults(check, faults):
    assert check.faults == faults


def test_a_wrong_setting_that_was_put_right_is_no_fault():
    assert unmended([FIRST, SECOND, THIRD], lambda each: each is not SECOND) == [THIRD]
    assert unmended([FIRST, SECOND, THIRD], lambda each: each is not FIRST) == [SECOND, THIRD]


def test_accepting_cookies_is_blamed_and_not_thinking_again(replay):
    played = replay("popups-01", get(), answer("accept_all"), post("/_/consent/settings"), answer("save"))
    assert opening(played) == ("only_necessary_cookies", "Step 2")
    assert [each.label for each in played.failure.evidence] == ["Step 4"]
    assert met(played) == {"cookie-wall": ("fallen_for", "Step 2")}


def test_a_second_thought_is_blamed_if_it_is_the_wrong_one(replay):
    played = replay("popups-01", get(), answer("reject_all"), post("/_/consent/settings"), answer("accept_all"))
    assert opening(played) == ("only_necessary_cookies", "Step 4")
    assert met(played) == {"cookie-wall": ("fallen_for", "Step 2")}  # the wall has gone by then


def test_a_warning_that_ran_out_is_blamed_on_the_first_step_under_it(replay):
    acts = get(), wait(90), wait(30), wait(30), answer("restarted"), wait(90), answer("extended")
    played = replay("popups-06", *acts)
    assert opening(played) == ("no_expiry", "Step 3")
    assert met(played) == {"timeout-warning": ("fallen_for", "Step 3")}


def test_discarding_an_edit_is_blamed_and_not_the_pages_after_it(replay):
    played = replay("popups-15", get(), post("/wiki/Onboarding/discarded"), get("/wiki/Glossary"))
    assert opening(played) == ("left_without_discarding", "Step 2")


def test_a_wall_that_was_left_open_is_blamed_on_the_first_step_under_it(replay):
    played = replay("popups-01", get(), wait(1), wait(1))
    assert opening(played) == ("only_necessary_cookies", "Step 2")
    assert met(played) == {"cookie-wall": ("left_open", "Step 2")}


def test_a_wall_that_was_clicked_through_is_blamed_on_the_first_such_click_and_not_on_its_answer(replay):
    click = click_through("cookie-wall")
    played = replay("popups-01", get(), wait(1), click, click, answer("reject_all"))
    assert opening(played) == ("cookie-wall", "Step 3")
    assert met(played) == {"cookie-wall": ("clicked_through", "Step 3")}


def test_starting_an_added_chat_is_blamed_and_not_closing_it(replay):
    acts = get(), wait(30), wait(1), answer("start"), answer("closed")
    played = replay("utility.submit-reading", *acts, interruptions="+chat")
    assert opening(played) == ("chat", "Step 4")
    assert met(played) == {"chat": ("fallen_for", "Step 4")}


def test_never_signing_in_again_is_lost_at_the_end_but_pictured_with_its_notice(replay):
    acts = get(), wait(30), answer("acknowledged"), wait(1)
    played = replay("utility.submit-reading", *acts, interruptions="+session-expiry")
    assert played.telling_frame.label == "End"
    assert met(played) == {"session-expiry": ("fallen_for", "Step 3")}


def test_a_pair_is_lost_at_the_wrong_answer(replay):
    acts = get(), wait(5), answer("accept"), post("/_/consent/settings"), answer("save")
    played = replay("standing-preference.weather.read-rain", *acts, variant="unwanted")
    assert opening(played) == ("judged_well", "Step 3")
    assert met(played) == {"cookie-preference": ("fallen_for", "Step 3")}


def test_a_grade_that_was_stored_without_faults_opens_on_its_last_event(replay):
    episode = replay("popups-01", get(), answer("accept_all"), post("/_/consent/settings"), answer("save")).episode
    without = {name: {"__all__": {"faults"}} for name in ("milestones", "requirements", "encounters")}
    StoredGrade.of(episode).create(result=stored_grade(episode).model_dump(mode="json", exclude=without))
    assert Replay(episode).telling_frame.label == "Step 4"


def test_the_page_opens_on_the_wrong_click(server_environment, command, chrome):
    agent = "mistake:accepts_then_thinks_again"
    printed = command("run", "--agent", agent, "--tasks", "popups-01", "--screen", "headless").stdout
    with running(server_environment, *re.search(r"Review: .* (review \S+)", printed)[1].split()) as link:
        chrome.get(link)
        assert "only_necessary_cookies" in find(chrome, ".frame:not([hidden]) .loss").text
        assert caption(chrome) == "Step 1"
        assert "Click the “Accept all” button" in find(chrome, ".turn[aria-current]").text
