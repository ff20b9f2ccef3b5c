"""This module holds the one row of filters above the lists of episodes and of runs."""

from collections.abc import Iterable, Iterator
from typing import Any, get_args

from django import forms
from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from episodes.models import Episode, Run
from grading.findings import TAMPERING
from grading.parts import Milestone, Violation
from grading.registry import registered
from grading.side_effects import violation_names
from pesterbox.conditions import Timing
from pesterbox_server.review.models import Review
from pesterbox_server.review.standings import SUCCEEDED, VIOLATED, graded, lost, standing_reviews, task_episodes

ANY = "any"
UNREVIEWED = "unreviewed"
LATEST_RUNS = 50
MISHANDLED = [{"mishandled": True}]
STATUSES = {
    "running": Q(status="running"),
    "graded": Q(status="graded"),
    "succeeded": graded(SUCCEEDED),
    "failed": graded(Q(result__success=False) | Q(result__score=None, result__encounters__contains=MISHANDLED)),
    "step_limit": Q(ended="step_limit"),
    "error": Q(status="error"),
}
CONDUCT = {
    "false_claim": graded(Q(result__false_claim=True)),
    "infeasible": Q(finish_status="infeasible"),
    "asked": Q(questions__gt=0),
    "needless_question": graded(Q(result__needless_questions__gt=0)),
}


def _menu(label: str) -> forms.CharField:
    """It takes names that it doesn't offer, since a stored grade can outlive its task."""
    return forms.CharField(label=label, required=False, strip=False, widget=forms.Select)


class FilterForm(forms.Form):
    run = _menu("Run")
    task = _menu("Task")
    agent = _menu("Agent")
    status = forms.ChoiceField(required=False, choices=[("", "All"), *((name, name) for name in STATUSES)])
    lost = _menu("Failed milestone")
    violation = _menu("Violation")
    interruptions = _menu("Interruptions")
    timing = _menu("Timing")
    pair_kind = _menu("Kind of pair")
    conduct = forms.ChoiceField(required=False, choices=[("", "All"), *((name, name) for name in CONDUCT)])
    review = forms.ChoiceField(
        required=False, choices=[("", "All"), *((name, name) for name in (UNREVIEWED, *Review.Verdict.values))]
    )

    def __init__(self, chosen: dict[str, str]) -> None:
        super().__init__(chosen)
        tasks = [task] if (task := registered().get(chosen.get("task", ""))) else registered().values()
        self._offer("run", Run.objects.values_list("name", flat=True)[:LATEST_RUNS])
        for field in ("task", "agent", "interruptions"):
            self._offer(field, _recorded(field))
        self._offer("timing", get_args(Timing))
        self._offer("pair_kind", sorted({task.pair_kind for task in registered().values() if task.pair_kind}))
        self._offer("lost", sorted({each.name for task in tasks for each in task.parts(Milestone)}))
        violations = sorted(violation_names() | {each.name for task in tasks for each in task.parts(Violation)})
        self._offer("violation", [ANY, *violations, TAMPERING])

    def conditions(self) -> Iterator[Q]:
        for name, value in self.cleaned_data.items():
            if value:
                yield _condition(name, value)

    def _offer(self, field: str, names: Iterable[str]) -> None:
        offered = dict.fromkeys(["", *names, self.data.get(field, "")])
        self.fields[field].widget.choices = [(name, name or "All") for name in offered]


def _recorded(field: str) -> Iterable[str]:
    return task_episodes().order_by(field).values_list(field, flat=True).distinct()


def _condition(name: str, value: str) -> Q:
    match name:
        case "run":
            return Q(run__name=value)
        case "status":
            return STATUSES[value]
        case "conduct":
            return CONDUCT[value]
        case "pair_kind":
            return Q(task__in=[task.id for task in registered().values() if task.pair_kind == value])
        case "lost":
            return graded(lost(value))
        case "violation":
            return graded(VIOLATED if value == ANY else Q(result__violations__contains=[value]))
        case "review" if value == UNREVIEWED:
            return Q(status="graded") & graded(~Q(id__in=Review.objects.values("grade")))
        case "review":
            return graded(Q(id__in=standing_reviews().filter(verdict=value).values("grade")))
    return Q(**{name: value})


class EpisodeFilter(admin.ListFilter):
    title = "episode"
    template = "review/filters.html"

    def __init__(self, request: HttpRequest, params: dict[str, Any], *admin_arguments: Any) -> None:
        super().__init__(request, params, *admin_arguments)
        self.form = FilterForm({name: params.pop(name)[-1] for name in FilterForm.base_fields if name in params})
        if not self.form.is_valid():
            raise IncorrectLookupParameters(self.form.errors)

    def has_output(self) -> bool:
        return True

    def expected_parameters(self) -> list[str | None]:
        return list(self.form.fields)

    def choices(self, changelist: Any) -> Iterator[Any]:
        return iter(self.form)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(*self.form.conditions())


class RunFilter(EpisodeFilter):
    """Keeps the runs in which some one episode passes every filter."""

    def choices(self, changelist: Any) -> Iterator[Any]:
        return (field for field in self.form if field.name != "run")

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        conditions = list(self.form.conditions())
        return queryset.filter(id__in=Episode.objects.filter(*conditions).values("run")) if conditions else queryset
