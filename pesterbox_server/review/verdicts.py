"""This module finds what reviewers said about the grades in a run's results."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import TextField
from django.db.models.functions import Cast

from pesterbox.grades import Grade
from pesterbox_server.review.models import Review
from pesterbox_server.review.standings import standing_reviews


@dataclass(frozen=True)
class Verdict:
    verdict: str
    """This is `right` or `wrong`."""
    score: float | None
    note: str
    reviewer: str
    reviewed_at: datetime
    applies: bool
    """This is false for a review of another grade of the episode, such as one that a regrade replaced."""

    @property
    def disputes(self) -> bool:
        return self.applies and self.verdict == Review.Verdict.WRONG

    @property
    def override(self) -> float | None:
        return self.score if self.applies else None


def reviews_of(grades: Sequence[Grade]) -> dict[str, Verdict]:
    """Returns, by episode id, the latest review of each grade, or else the latest of another grade of its episode."""
    by_episode = {grade.episode: grade for grade in grades}
    reviews = standing_reviews().alias(episode=Cast("grade__episode", TextField())).filter(episode__in=by_episode)
    verdicts = []
    for review in reviews.select_related("grade", "reviewer").order_by("id"):
        episode = str(review.grade.episode_id)
        verdicts.append((episode, _verdict(review, by_episode[episode])))
    return dict(sorted(verdicts, key=lambda each: each[1].applies))


def reviewed(grades: Sequence[Grade], verdicts: Mapping[str, Verdict]) -> list[Grade]:
    """Returns the grades with the overriding scores in place. An overriding score is a success only if it is 1."""

    def overridden(grade: Grade) -> Grade:
        verdict = verdicts.get(grade.episode or "")
        if not verdict or verdict.override is None:
            return grade
        return grade.model_copy(update={"score": verdict.override, "success": verdict.override == 1})

    return [overridden(grade) for grade in grades]


def is_doubted_success(grade: Grade, verdicts: Mapping[str, Verdict]) -> bool:
    """Says whether a reviewer called this success wrong, and did not give it a score of 1."""
    verdict = verdicts.get(grade.episode or "")
    return bool(grade.success and verdict and verdict.disputes and verdict.score != 1)


def _verdict(review: Review, grade: Grade) -> Verdict:
    # A run counts the screenshots that were not stored, and the database's grade does not.
    applies = review.grade.grade == grade.model_copy(update={"unstored_screenshots": 0})
    return Verdict(
        review.verdict, review.score, review.note, review.reviewer.get_username(), review.created_at, applies
    )
