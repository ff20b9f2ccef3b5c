"""Reviews, as the report and the export find them from a run's grades."""

import pytest

from grading.grader import stored_grade
from grading.regrading import regrade
from pesterbox_server.review.summary import Summary
from pesterbox_server.review.verdicts import reviewed, reviews_of
from task_catalogue.popups.reservoir_level import ReservoirLevel
from tests.review.grades import grade
from tests.review.records import begin, finish
from tests.review.reviews import review

pytestmark = pytest.mark.django_db


def played(**settings):
    return finish(begin("popups-01", **settings))


def test_the_latest_review_of_each_grade_stands(django_assert_num_queries):
    first, second, unreviewed, outsider = (played(seed=seed) for seed in range(4))
    review(first, "right")
    review(first, "wrong", score=1, note="It did answer.", by="ann")
    review(second, "wrong", score=0.5)
    review(second, "right")
    review(outsider, "wrong", score=1)
    grades = [*map(stored_grade, (first, second, unreviewed)), grade(None), grade(None, episode="elsewhere")]
    grades[0].unstored_screenshots = 2

    with django_assert_num_queries(1):
        verdicts = reviews_of(grades)

    assert {key: (each.verdict, each.score, each.note, each.reviewer) for key, each in verdicts.items()} == {
        str(first.id): ("wrong", 1, "It did answer.", "ann"),
        str(second.id): ("right", None, "", "bob"),
    }
    assert [each.score for each in reviewed(grades, verdicts)] == [1, 0, 0, None, None]
    assert [Summary("", each).successes for each in (grades, reviewed(grades, verdicts))] == ["0/3", "1/3"]


def test_a_review_applies_only_to_the_grade_that_was_reviewed(monkeypatch):
    episode = played()
    old = stored_grade(episode)
    review(episode, "wrong", score=0.8, note="of the old one")
    monkeypatch.setattr(ReservoirLevel, "version", 7)
    new = regrade(episode.id)

    [verdict] = (verdicts := reviews_of([new])).values()
    assert (verdict.note, verdict.applies, verdict.disputes) == ("of the old one", False, False)
    assert reviewed([new], verdicts) == [new]

    review(episode, "right", note="of the new one")
    found = [reviews_of([each])[str(episode.id)] for each in (old, new)]
    assert [(each.note, each.applies) for each in found] == [("of the old one", True), ("of the new one", True)]
