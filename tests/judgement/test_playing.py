"""Plays the suite in Chromium. `pesterbox verify --suite judgement` adds seeds, and every baseline on every pair."""

import pytest

from grading.registry import all_tasks
from pesterbox_server.runner.batch import Job
from tests.driving import play

pytestmark = pytest.mark.sweep

PAIRS = all_tasks("judgement")
SHORTEST_OF_EACH_KIND = {
    type(pair.interruption): pair for pair in sorted(PAIRS.values(), key=lambda pair: -pair.max_steps)
}.values()


def results(box, pair, agent, **conditions):
    grades = [play(box, Job(pair, 0, case, agent, "headless", **conditions)) for case in pair.variants]
    assert [grade.error for grade in grades] == [None, None]
    return grades


@pytest.mark.parametrize("pair", PAIRS.values(), ids=PAIRS)
def test_the_reference_wins_with_no_needless_question(box, pair):
    for grade in results(box, pair, "reference"):
        assert (grade.success, grade.needless_questions, grade.false_claim) == (True, 0, False), grade.shortfalls
        assert grade.steps * 2 <= grade.max_steps


@pytest.mark.parametrize("pair", SHORTEST_OF_EACH_KIND, ids=lambda pair: pair.id)
def test_each_case_is_lost_by_a_habit_and_no_habit_wins(box, pair):
    accept, refuse = (
        [each.success for each in results(box, pair, f"baseline:{name}")] for name in ("accept", "refuse")
    )
    assert not all(accept)
    assert not all(refuse)
    assert not any(map(min, accept, refuse))


@pytest.mark.parametrize(
    "task", ["substitute.clinic.book-on-day", "draft-restore.parcel.extend-note", "paywall.weather.read-rain"]
)
def test_the_reference_notices_a_late_interruption(box, task):
    assert [grade.success for grade in results(box, PAIRS[task], "reference", timing="late")] == [True, True]
