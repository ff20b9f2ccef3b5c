"""This module holds the panel's pages for one run, one episode and one task."""

import textwrap
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from episodes.models import Episode, EventRecord, Run
from episodes.seeds import Seed
from grading.composing import compose
from grading.models import StoredGrade
from grading.parts import Milestone, Mistake, Requirement, Violation
from grading.registry import find_task
from grading.task import AnyGoal
from outside_site.task import SiteTask
from pesterbox.conditions import Conditions
from pesterbox.errors import ApiError
from pesterbox_server.review import pairs, standings
from pesterbox_server.review.filters import STATUSES
from pesterbox_server.review.replay import Replay
from pesterbox_server.review.reviewing import ReviewForm, history, save_once
from pesterbox_server.review.summary import MIXED_IN_THE_SPLIT, Summary
from pesterbox_server.runner.models import Turn
from pesterbox_server.runner.players import REFERENCE
from pesterbox_server.runner.recording import ScreenshotMissing, read_screenshot

FAILURES_A_PAGE = 12
RUNNING_SHOWN = 16


def home(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm("episodes.view_episode"):
        return admin.site.index(request) if admin.site.get_app_list(request) else redirect("gallery")
    return redirect("admin:episodes_run_changelist" if Run.objects.exists() else "admin:episodes_episode_changelist")


def failures(run: Run) -> QuerySet[Episode]:
    failed = standings.counted(run.episodes.all()).filter(STATUSES["failed"] | STATUSES["error"])
    return failed.order_by("task", "seed_number", "started_at")


def run(request: HttpRequest, run: Run) -> HttpResponse:
    episodes = standings.counted(run.episodes.all())
    parts = standings.parts(episodes, "task", "variant")
    page = Paginator(failures(run), FAILURES_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "title": run.name,
        "run": run,
        "parts": [
            (part, [_row(each, run=run.name, task=each.grades[0].task) for each in part.by_task]) for part in parts
        ],
        "everything": _pooled(parts),
        "replayed": run.episodes.count() - episodes.count(),
        "running": episodes.filter(STATUSES["running"])[:RUNNING_SHOWN],
        "page": page,
        "failures": [Replay(each) for each in page],
    }
    return render(request, "review/run.html", context)


def _row(summary: Summary, **filters: str) -> dict[str, object]:
    """Returns a row of a table, with the address that lists its episodes as narrowly as the filters can."""
    filters |= summary.grades[0].model_dump(include={"agent", "interruptions", "timing"})
    return {"summary": summary, "address": reverse("admin:episodes_episode_changelist", query=filters)}


def _pooled(parts: list[standings.Part]) -> Summary:
    return Summary("all", [grade for part in parts for grade in part.grades])


def episode(request: HttpRequest, episode: Episode) -> HttpResponse:
    """A page that watches it live asks again with `since`, and is sent nothing until there is news."""
    progress = f"{episode.status}-{Turn.of(episode).count()}-{EventRecord.of(episode).count()}"
    if request.GET.get("since") == progress:
        return HttpResponse(status=204)
    grade = StoredGrade.of(episode).last()
    form = None
    if grade and request.user.has_perm("review.add_review"):
        form = ReviewForm(grade, request.POST if request.method == "POST" else None)
    if request.method == "POST":
        if not form:
            raise PermissionDenied
        if form.is_valid():
            form.instance.reviewer = request.user
            messages.success(request, f"Your review is saved: {save_once(form.instance)}.")
            return redirect(request.path)
    context = {
        "title": str(episode),
        "episode": episode,
        "replay": Replay(episode),
        "variant": pairs.shown_variant(episode),
        "other_case": pairs.other_case(episode) if grade and grade.grade.pair else None,
        "progress": progress,
        "form": form,
        "standing": grade,
        "review": grade and grade.reviews.last(),
        "history": list(history(episode)),
        "next_failure": _next_failure(episode),
    }
    return render(request, "review/episode.html", context)


def _next_failure(episode: Episode) -> object:
    ids = list(failures(episode.run).values_list("id", flat=True)) if episode.run else []
    return next(iter(ids[ids.index(episode.id) + 1 :] if episode.id in ids else ids), None)


def screenshot(request: HttpRequest, episode: Episode, turn_id: int, screen: str) -> HttpResponse:
    """A missing one is answered by a 404 with a picture of the cause, which the page shows in its place."""
    turn = get_object_or_404(Turn.of(episode), id=turn_id)
    if not (shot := turn.observation["screens"].get(screen)):
        raise Http404
    try:
        content = read_screenshot(turn, screen)
    except ScreenshotMissing as missing:
        context = {"shot": shot, "lines": textwrap.wrap(missing.message, 34)}
        return render(request, "review/missing_screenshot.svg", context, "image/svg+xml", status=404)
    return HttpResponse(content, f"image/{shot['format']}", headers={"Cache-Control": "private, max-age=3600"})


def task(request: HttpRequest, task_id: str) -> HttpResponse:
    try:
        task = find_task(task_id)
    except ApiError:
        raise Http404 from None
    if issubclass(task, SiteTask):
        raise Http404
    seed = Seed(task.seeds.start)
    context = {
        "title": task.title,
        "task": task.info(),
        "summary": task.summary(),
        "pair_kind": task.pair_kind,
        "is_playable": "own" in task.screens,
        "instructions": {compose(task, seed, variant).instruction: variant for variant in task.variants[::-1]},
        "departures": getattr(task, "departures", ()),
        "milestones": task.parts(Milestone),
        "requirements": task.parts(Requirement),
        "violations": task.parts(Violation),
        "mistakes": task.parts(Mistake),
    }
    if request.user.has_perm("episodes.view_episode"):
        context |= _figures(task, seed)
    return render(request, "review/task.html", context)


def _figures(task: type[AnyGoal], seed: Seed) -> dict[str, Any]:
    episodes = standings.counted(Episode.objects.filter(task=task.id, task_version=task.version))
    usual = task.settled(Conditions(), seed).model_dump(exclude=MIXED_IN_THE_SPLIT if task.suite_version else None)
    agents = episodes.filter(**usual).exclude(agent__regex=f"^{REFERENCE}(,|$)")
    tally = _pooled(standings.parts(agents))
    losses = standings.losses(agents, [each.name for each in task.parts(Milestone)])
    return {
        "tally": tally,
        "losses": [(name, n, n / tally.graded) for name, n in sorted(losses.items(), key=lambda pair: -pair[1]) if n],
        "by_agent": [_row(part.summary, task=task.id) for part in standings.parts(episodes)],
    }
