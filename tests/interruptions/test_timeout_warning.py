from datetime import timedelta

import pytest
from django.db.models import F

from episodes import accounts
from episodes.models import Episode
from interruptions import engine
from interruptions.events import Shown
from interruptions.kinds.timeout_warning import SessionEnded, SessionExtended, TimeoutWarning
from pesterbox import actions


@pytest.fixture
def visitor(visit):
    visitor = visit("popups-06")
    visitor.get()
    return visitor


def wait_until(visitor, time):
    while visitor.episode.time < time:
        visitor.wait(1 if time - visitor.episode.time < 3 else time - visitor.episode.time - 2)


def let_real_time_pass(visitor, seconds):
    Episode.objects.filter(id=visitor.episode_id).update(started_at=F("started_at") - timedelta(seconds=seconds))


def test_it_comes_every_90_seconds_however_late_it_is_answered(visitor):
    for time in (90, 149, 180, 270):
        wait_until(visitor, time)
        if time != 90:
            visitor.answer("extended")
    assert [event.time for event in visitor.events(Shown)] == [90, 180, 270]
    assert visitor.events(SessionEnded) == []


def test_a_step_brings_no_warning_that_the_clock_has_brought_already(visitor):
    wait_until(visitor, 90)
    visitor.answer("extended")
    visitor.get("/new/2")
    assert visitor.showing == []
    visitor.get("/new/3")
    assert visitor.showing == ["timeout-warning"]


def test_it_lapses_after_60_seconds_and_can_then_only_be_restarted(visitor):
    wait_until(visitor, 90)
    visitor.answer("restarted")
    wait_until(visitor, 150)
    visitor.answer("extended")
    assert [(event.time, event.how) for event in visitor.events(SessionEnded)] == [(150, "lapsed")]
    assert visitor.events(SessionExtended) == []
    assert "Your session has ended" in visitor.text


def test_the_next_session_has_90_seconds_of_its_own(visitor):
    wait_until(visitor, 90)
    wait_until(visitor, 400)
    surprises = engine.surprises(visitor.episode)
    visitor.answer("restarted")
    assert engine.surprises(visitor.episode) == surprises
    wait_until(visitor, 490)
    assert [event.time for event in visitor.events(Shown)] == [90, 490]


def test_ending_the_session_signs_the_user_out_of_a_site_with_accounts(visit):
    visitor = visit("popups-11").without_interruptions()
    engine.schedule(visitor.episode, TimeoutWarning())
    visitor.get()
    visitor.wait(90)
    visitor.answer("ended")
    assert accounts.has_expired(visitor.episode, "utility")
    assert not TimeoutWarning().check(visitor.episode).passed


@pytest.mark.parametrize(("seconds", "extensions", "expiries"), [(50, 1, 0), (61, 0, 1)])
def test_in_real_time_the_deadline_holds_with_no_page_watching(visit, seconds, extensions, expiries):
    visitor = visit("popups-06", clock="realtime")
    visitor.get()
    let_real_time_pass(visitor, 90)
    visitor.get()
    let_real_time_pass(visitor, seconds)
    visitor.answer("extended")
    assert (len(visitor.events(SessionExtended)), len(visitor.events(SessionEnded))) == (extensions, expiries)


@pytest.mark.parametrize("clock", ["stepped", "realtime"])
def test_the_countdown_follows_the_episode_clock_in_chromium(box, clock):
    def seconds_left(observation):
        names = (element.name for element in observation.screens["browser"].tree.walk())
        return int(next(name for name in names if name.startswith("Session expires in")).split()[3])

    episode = box.start("popups-06", screen="headless", clock=clock, tree=True)
    before = episode.step(actions.Navigate(url="http://claims.local/new/2"))
    after = episode.step(actions.Wait(seconds=4))
    episode.grade()
    assert 4 - (clock == "realtime") <= seconds_left(before) - seconds_left(after) < 30
