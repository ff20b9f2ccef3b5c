"""This module finds the grades and reviews that stand, and hands them to the `Summary` that a report also uses."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import (
    BooleanField,
    Case,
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
    When,
)
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from episodes.models import Episode
from grading.models import StoredGrade
from pesterbox.conditions import DEFAULT, NONE, Conditions
from pesterbox.grades import Grade
from pesterbox_server.review.models import Review
from pesterbox_server.review.summary import Summary, condition, grouped, task_name
from pesterbox_server.runner.leases import OWNER_DIED

SCORE = Cast(KT("result__score"), FloatField())
SUCCEEDED = Q(result__success=True)
VIOLATED = Q(result__violations__0__isnull=False)
_IDENTITY = ("run", "task", "seed_number", "variant", "agent", *Conditions.model_fields)
_BRIEF = {
    **{name: F(f"episode__{name}") for name in ("agent", "status", *Conditions.model_fields)},
    **{name: F(f"result__{name}") for name in ("score", "success", "violations", "suite_version")},
}
"""A page reads only these fields of a grade, so that PostgreSQL can send one row for all the episodes that agree."""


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


def counted(episodes: QuerySet[Episode]) -> QuerySet[Episode]:
    """Leaves out each error that its run has played again since, as the run's results do."""
    errors = _grades_of(episodes.filter(status=Episode.Status.ERROR)).alias(
        # A server's death may be noticed only after the run has been resumed.
        ended_at=Case(When(episode__error=OWNER_DIED, then="episode__started_at"), default="created_at")
    )
    alike = Episode.objects.filter(**{name: OuterRef(f"episode__{name}") for name in _IDENTITY})
    replayed = errors.filter(Exists(alike.filter(started_at__gt=OuterRef("ended_at"))))
    return episodes.exclude(id__in=replayed.values("episode"))


@dataclass
class Part:
    """A part holds the brief grades of one agent under one condition. Only these may share a mean."""

    agent: str
    condition: str
    grades: list[Grade] = field(default_factory=list)
    reviewed_grades: list[Grade] = field(default_factory=list)
    """These are the same grades, with the reviewers' overriding scores in place."""

    @property
    def name(self) -> str:
        agent = self.agent or "unnamed"
        return agent if self.condition == DEFAULT else f"{agent} (interruptions: {self.condition})"

    @cached_property
    def summary(self) -> Summary:
        return Summary(self.name, self.grades)

    @property
    def by_task(self) -> list[Summary]:
        return grouped(self.grades, lambda grade: [task_name(grade)])

    @property
    def as_reviewed(self) -> Summary | None:
        return None if self.reviewed_grades == self.grades else Summary(self.name, self.reviewed_grades)


def parts(episodes: QuerySet[Episode], *fields: str) -> list[Part]:
    """Splits the episodes as a report does, with the twins last. Each grade also has these fields of its episode."""
    return _split(_rows(episodes, *fields))


def parts_by(field: str, episodes: QuerySet[Episode]) -> dict[Any, list[Part]]:
    rows = _rows(episodes, field).order_by(field)
    return {key: _split(group) for key, group in groupby(rows, itemgetter(field))}


def _rows(episodes: QuerySet[Episode], *fields: str) -> QuerySet[StoredGrade, dict[str, Any]]:
    override = Subquery(standing_reviews().filter(grade=OuterRef("id")).values("score"))
    brief = _BRIEF | {name: F(f"episode__{name}") for name in fields}
    return _grades_of(episodes).values(**brief, override=override).annotate(count=Count("id"))


def _split(rows: Iterable[dict[str, Any]]) -> list[Part]:
    found: dict[tuple[bool, str, str], Part] = {}
    for row in rows:
        grade = Grade.model_construct(**row, seed=0)
        reviewed = grade if row["override"] is None else grade.model_copy(update={"score": row["override"]})
        names = row["agent"], condition(grade)
        part = found.setdefault((grade.interruptions == NONE, *names), Part(*names))
        part.grades += [grade] * row["count"]
        part.reviewed_grades += [reviewed] * row["count"]
    return [found[key] for key in sorted(found)]


def losses(episodes: QuerySet[Episode], milestones: list[str]) -> dict[str, int]:
    """Counts the episodes that lost some of each milestone."""
    counts = {f"lost_{place}": Count("id", filter=lost(name)) for place, name in enumerate(milestones)}
    found = _grades_of(episodes).aggregate(**counts)
    return {name: found[key] for name, key in zip(milestones, counts, strict=True)}


def _grades_of(episodes: QuerySet[Episode]) -> QuerySet[StoredGrade]:
    return standing_grades().filter(episode__in=episodes)
