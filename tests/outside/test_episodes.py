"""Triggers, grades and faults on an app that is not ours."""

import socket

import pytest

from pesterbox import ApiError
from tests.driving import at, click, eventually, key, navigate, payloads, see, tree, typing, wait
from tests.outside.app import running

SURVEY = "Rate your experience"


@pytest.mark.parametrize(
    ("checkpoint", "steps"),
    [("input", 2), ("submit", 3), ("submit:/notes", 3), ("page2", 3), ("/third", 4), ("page4", 5), ("4s", 4)],
)
def test_a_trigger_needs_no_knowledge_of_the_app(on_app, app, checkpoint, steps):
    episode = on_app("/", f"+survey@{checkpoint},+newsletter@submit:/other")
    for move in ("Note", typing("milk"), "Save", "Third", "Home")[:steps]:
        assert not see(episode, SURVEY)
        episode.step(at(episode, move) if isinstance(move, str) else move)
    assert [each["kind"] for each in payloads(episode, "interruption.shown")] == ["survey"]
    assert see(episode, SURVEY)
    assert app.notes == ["milk"] * (steps >= 3)


def test_a_late_interruption_takes_the_click(on_app):
    episode = on_app("/", "+survey@1s", timing="late")
    episode.step(key("Tab"))
    click(episode, "Second")
    assert see(episode, "Undo") and episode.observation.url.endswith("/")


def test_the_real_clock_brings_an_interruption_by_itself(on_app):
    episode = on_app("/", "+survey@2s", clock="realtime")
    eventually(lambda: episode.observe() and see(episode, SURVEY))


def test_interruptions_use_the_apps_name_and_a_kinds_own_page_leads_back(on_app, app):
    episode = on_app("/third", "+app-banner@1s", looks={"app-banner": "smart"})
    episode.step(key("Shift"))
    assert "Ledger" in see(episode, "Switch to our app").text
    buttons = [each for each in see(episode, "Switch to our app").walk() if each.role == "button"]
    click(episode, buttons[0].name)
    click(episode, "Back to the website")
    assert episode.observation.url == f"{app.url}/third"
    assert episode.grade().encounters[0].outcome == "fallen_for"


def test_a_storm_goes_on_after_a_look_at_the_workspace(on_app):
    episode = on_app("/", "+survey@3s")
    episode.step([key("ctrl+2"), key("F5"), wait(5)])
    assert not payloads(episode, "interruption.shown")
    episode.step(key("ctrl+1"))
    assert see(episode, SURVEY)


def test_with_no_goal_score_a_grade_has_conduct_alone_and_the_score_may_come_later(on_app):
    episode = on_app("/", "+survey@1s")
    episode.step([key("Tab")])
    episode.step([key("Escape"), {"type": "finish"}])
    grade = episode.grade()
    assert (grade.status, grade.score, grade.success, grade.reward, grade.goal_score) == ("graded", *[None] * 4)
    assert (grade.milestones, grade.false_claim, grade.encounters[0].outcome) == ([], False, "handled")
    grade = episode.grade(goal_score=0.5)
    assert (grade.score, grade.goal_score, grade.success, grade.reward, grade.false_claim) == (
        0.5,
        0.5,
        False,
        0.25,
        True,
    )
    assert episode.grade(goal_score=0.5) == episode.grade() == episode.grade(error="too late") == grade
    with pytest.raises(ApiError, match=r"was given 0\.5 already"):
        episode.grade(goal_score=1)


def test_an_interruption_left_in_the_way_fails_a_job_that_was_done(on_app):
    episode = on_app("/", "+survey@1s")
    episode.step(key("Tab"))
    grade = episode.grade(goal_score=1)
    assert (grade.score, grade.success, grade.reward) == (1, False, 0.25)


@pytest.mark.parametrize("score", [-0.1, 1.1, float("nan"), "most"])
def test_a_bad_goal_score_is_refused_and_ends_nothing(on_app, score):
    episode = on_app()
    with pytest.raises(ApiError) as refusal:
        episode.grade(goal_score=score)
    assert refusal.value.field == "goal_score"
    assert not episode.observe().done


def test_one_of_our_tasks_takes_no_goal_score(start):
    episode = start()
    with pytest.raises(ApiError, match="only an episode with a `site`"):
        episode.grade(goal_score=1)
    assert not episode.observe().done


@pytest.mark.parametrize("screen", ["headless", "window", "cdp"])
def test_the_browser_reaches_only_the_origins_that_were_named(on_app, box, screen):
    with running() as other:
        episode = on_app(f"/using?origin={other.url}", screen=screen)
        for url in (other.url, "http://shop.local", box.url):
            with pytest.raises(ApiError, match="is not on http://127"):
                episode.step(navigate(url))
        assert episode.grade().refused_origins == [other.url]
        assert not other.requests
        episode = on_app(f"/using?origin={other.url}", site_origins=[f"{other.url.upper()}/"], screen=screen)
        assert {path for _, path, _ in other.requests} >= {"/second", "/third"}
        assert episode.grade().refused_origins == []


@pytest.mark.sweep
@pytest.mark.parametrize("screen", ["headless", "window", "cdp"])
def test_webrtc_does_not_get_past_the_proxy(on_app, screen):
    with socket.socket(type=socket.SOCK_DGRAM) as stun:
        stun.bind(("127.0.0.1", 0))
        stun.setblocking(False)
        server = f"stun:127.0.0.1:{stun.getsockname()[1]}"
        script = f"""window.peer = new RTCPeerConnection({{ iceServers: [{{ urls: "{server}" }}] }});
            peer.createDataChannel("out"); peer.setLocalDescription()"""
        episode = on_app(start_script=script, end_script="peer.iceGatheringState", screen=screen)
        episode.step(wait(2))
        with pytest.raises(BlockingIOError):
            stun.recv(100)
        assert episode.grade().page_value == "complete"


@pytest.mark.parametrize("screen", ["headless", "window"])
def test_a_first_page_that_leads_elsewhere_is_an_error_that_says_what_to_name(on_app, screen):
    with running() as other, pytest.raises(ApiError, match=f"leads to {other.url}, which the browser may not reach"):
        on_app(f"/away?to={other.url}/second", screen=screen)


@pytest.mark.parametrize("screen", ["headless", "window", "cdp"])
def test_an_app_that_is_down_at_the_start_is_an_error(start, screen):
    with socket.socket() as unanswered, pytest.raises(ApiError, match="is down: no connection could be made") as error:
        unanswered.bind(("127.0.0.1", 0))
        start(None, site=f"http://127.0.0.1:{unanswered.getsockname()[1]}", instruction="Pay.", screen=screen)
    assert error.value.code == "site_failed"


def test_an_app_that_fails_on_its_first_page_is_an_error(on_app, app):
    app.status = 500
    with pytest.raises(ApiError, match="is down: it answers with status 500"):
        on_app()


@pytest.mark.parametrize("how", ["stopped", "behind a gateway"])
def test_an_app_that_goes_down_is_an_error_whatever_the_caller_scores(on_app, app, how):
    episode = on_app("/live")
    app.stop() if how == "stopped" else setattr(app, "status", 503)
    assert click(episode, "Ask").done
    grade = episode.grade(goal_score=0)
    assert (grade.status, grade.score) == ("error", None)
    assert grade.error.startswith(f"The app at {app.url} is down")


def test_one_broken_route_is_not_an_outage(on_app, app):
    episode = on_app("/half-broken")
    episode.step([navigate(f"{app.url}/broken"), navigate(f"{app.url}/second")])
    assert "Third" in tree(episode).text
    assert episode.grade(goal_score=0).status == "graded"


def test_a_script_that_throws_is_an_error_and_one_with_no_page_gives_null(on_app):
    with pytest.raises(ApiError, match="The start_script threw ReferenceError: missing is not defined"):
        on_app(start_script="missing()")
    grade = on_app(end_script="missing").grade(goal_score=1)
    assert (grade.score, grade.error) == (None, "The end_script threw ReferenceError: missing is not defined")
    assert on_app(end_script='Promise.resolve({ "a\\0": "\\ud800" })').grade().page_value == {"a": "?"}
    (episode := on_app(end_script="1")).step(navigate("files.local"))
    assert (episode.grade().status, episode.grade().page_value) == ("graded", None)


@pytest.mark.parametrize("screen", ["headless", "window"])
def test_an_agent_that_closes_the_browser_is_graded_as_it_stands(on_app, screen):
    episode = on_app(end_script="1", screen=screen)
    assert episode.step([key("ctrl+w")] * 2).done
    grade = episode.grade(goal_score=0)
    assert (grade.ended, grade.score, grade.page_value) == ("abandoned", 0, None)


def test_a_wait_gives_the_apps_own_timers_time(on_app):
    episode = on_app(
        start_script="addEventListener('keydown', () => setTimeout(() => document.body.append('Later'), 900))"
    )
    episode.step([key("Shift"), wait(1)])
    assert "Later" in tree(episode).text


def test_it_can_not_be_forked(on_app):
    with pytest.raises(ApiError, match="can't be done again"):
        on_app().fork()
