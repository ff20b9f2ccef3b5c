"""This module holds questions about many episodes, which PostgreSQL answers from the grades and reviews that stand."""

from dataclasses import dataclass
from typing import Any

from django.db.models import (
    Avg,
    BooleanField,
    Count,
    Exists,
    F,
    FloatField,
    Func,
    JSONField,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    Value,
)
from django.db.models.fields.json import KT
from django.db.models.functions import Cast, Coalesce

from episodes.models import Episode
from grading.models import StoredGrade
from pesterbox_server.review.models import Review

SCORE = Cast(KT("result__score"), FloatField())
SUCCEEDED = Q(result__success=True)
VIOLATED = Q(result__violations__0__isnull=False)


def task_episodes() -> QuerySet[Episode]:
    """Returns all but those in which someone only browses."""
    return Episode.objects.exclude(task="")


def standing_grades() -> QuerySet[StoredGrade]:
    later = StoredGrade.unscoped.filter(episode=OuterRef("episode"), id__gt=OuterRef("id"))
    return StoredGrade.unscoped.filter(~Exists(later)).order_by()


def standing_reviews() -> QuerySet[Review]:
    later = Review.objects.filter(grade=OuterRef("grade"), id__gt=OuterRef("id"))
    return Review.objects.filter(~Exists(later)).order_by()


def graded(*conditions: Q) -> Q:
    """Selects the episodes whose standing grade meets the conditions."""
    return Q(id__in=standing_grades().filter(*conditions).values("episode"))


def lost(milestone: str) -> Q:
    path = Value("$.milestones[*] ? (@.name == $name && @.earned < 1)")
    variables = Value({"name": milestone}, JSONField())
    return Q(Func(F("result"), path, variables, function="jsonb_path_exists", output_field=BooleanField()))


@dataclass(frozen=True)
class Tally:
    """Errors are counted apart, and are in no mean."""

    graded: int = 0
    errors: int = 0
    unscored: int = 0
    """These are among the graded, but report conduct alone."""
    successes: int = 0
    violations: int = 0
    score: float | None = None

    @property
    def scored(self) -> int:
        return self.graded - self.unscored

    @property
    def success_rate(self) -> float | None:
        return self.successes / self.scored if self.scored else None


_TALLY = {
    "graded": Count("id", filter=Q(episode__status=Episode.Status.GRADED)),
    "errors": Count("id", filter=Q(episode__status=Episode.Status.ERROR)),
    "unscored": Count("id", filter=Q(episode__status=Episode.Status.GRADED, result__score=None)),
    "successes": Count("id", filter=SUCCEEDED),
    "violations": Count("id", filter=VIOLATED),
    "score": Avg(SCORE),
}


def tally(episodes: QuerySet[Episode]) -> Tally:
    return Tally(**_grades_of(episodes).aggregate(**_TALLY))


def tally_by(field: str, episodes: QuerySet[Episode]) -> dict[Any, Tally]:
    rows = _grades_of(episodes).values(key=F(f"episode__{field}")).annotate(**_TALLY).order_by("key")
    return {row["key"]: Tally(**{name: value for name, value in row.items() if name != "key"}) for row in rows}


def losses(episodes: QuerySet[Episode], milestones: list[str]) -> dict[str, int]:
    """Counts the episodes that lost some of each milestone."""
    counts = {f"lost_{place}": Count("id", filter=lost(name)) for place, name in enumerate(milestones)}
    found = _grades_of(episodes).aggregate(**counts)
    return {name: found[key] for name, key in zip(milestones, counts, strict=True)}


def reviewed_score(episodes: QuerySet[Episode]) -> float | None:
    """Returns the mean with reviewers' scores in place of the grader's, if they gave any."""
    grades, overrides = _grades_of(episodes), standing_reviews().filter(score__isnull=False)
    if not overrides.filter(grade__in=grades).exists():
        return None
    override = Subquery(overrides.filter(grade=OuterRef("id")).values("score"))
    mean: float = grades.aggregate(mean=Avg(Coalesce(override, SCORE)))["mean"]
    return mean


def _grades_of(episodes: QuerySet[Episode]) -> QuerySet[StoredGrade]:
    return standing_grades().filter(episode__in=episodes)
