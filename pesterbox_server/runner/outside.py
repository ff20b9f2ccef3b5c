"""This module holds the server's side of an episode on the user's own app: who may start one, and how it is scored."""

from contextlib import suppress

from django.conf import settings

from episodes import workspace
from episodes.events import log, log_is_full, logged
from episodes.hosts import is_managed_host
from episodes.locking import with_episode
from episodes.models import Episode
from grading.grader import compute_grade
from grading.models import StoredGrade
from grading.registry import find_task
from grading.task import AnyGoal
from outside_site.apps import HOST
from outside_site.events import GoalScored, OriginRefused
from outside_site.task import site_task
from pesterbox.errors import ApiError
from pesterbox.messages import GradeRequest, StartRequest
from pesterbox.sites import TASK_PREFIX, SiteOptions
from pesterbox_server.screens.outside.sandbox import AppSandbox
from pesterbox_server.screens.proxy import Upstream


def task_for(request: StartRequest) -> type[AnyGoal]:
    """Returns the task that the request names, or the one that its `site` and `instruction` make."""
    if request.site:
        if request.task:
            raise ApiError.invalid("task", "give a `task` or a `site`, and not both")
        if not request.instruction:
            raise ApiError.invalid("instruction", "a `site` needs one, which says what the agent is to do there")
        return site_task(request)
    if not request.task or request.task.startswith(TASK_PREFIX):
        raise ApiError.invalid("task", "a task's id is required, or a `site` and an `instruction`")
    if given := request.site_options.model_dump(exclude_defaults=True):
        raise ApiError.invalid(next(iter(given)), "it goes with a `site`, and not with a `task`")
    return find_task(request.task)


def require_allowed(options: SiteOptions) -> None:
    for place, origin in enumerate(options.origins):
        field = "site_origins" if place else "site"
        if is_managed_host(origin.removeprefix("http://")):
            raise ApiError.invalid(field, f"{origin} is the address of a sandbox site; play one of its goals")
        if not (settings.IS_ON_LOOPBACK or origin in settings.SITE_ORIGINS):
            reason = "this server is not bound to loopback, so it allows only those in PESTERBOX_SITE_ORIGINS"
            raise ApiError("origin_not_allowed", f"{field}: {origin} is not allowed; {reason}", status=403, field=field)


def sandbox_for(episode: Episode, options: SiteOptions, upstream: Upstream) -> AppSandbox:
    return AppSandbox(
        upstream,
        options,
        episode.seed_number,
        on_refusal=lambda origin: with_episode(episode.id, _note_refusal, origin),
        on_download=lambda name, content: with_episode(episode.id, _download, name, content),
    )


def take_verdict(episode: Episode, body: GradeRequest) -> None:
    """Stores the caller's score, or their failure to find one. Either may come after the agent has finished."""
    if body.goal_score is not None and not episode.site:
        raise ApiError.invalid("goal_score", f"only an episode with a `site` takes one; {episode.task} is graded here")
    if body.goal_score is not None and body.error:
        raise ApiError.invalid("goal_score", "give a score or an `error`, and not both")
    if not episode.site or episode.status == Episode.Status.ERROR:
        return
    if given := logged(episode, GoalScored):
        if body.goal_score not in (None, given[0].score):
            message = f"goal_score: this episode was given {given[0].score:g} already"
            raise ApiError("already_scored", message, status=409, field="goal_score")
        return
    if body.goal_score is not None:
        log(episode, GoalScored(score=body.goal_score))
    elif body.error and not episode.is_running:
        episode.status, episode.error, episode.ended = Episode.Status.ERROR, body.error, ""  # so no regrade revives it
        episode.save(update_fields=["status", "error", "ended"])
    else:
        return
    if not episode.is_running:
        StoredGrade.of(episode).create(result=compute_grade(episode).model_dump(mode="json"))


def _note_refusal(episode: Episode, origin: str) -> None:
    if episode.is_running:
        log(episode, OriginRefused(origin=origin))


def _download(episode: Episode, name: str, content: bytes) -> None:
    if episode.is_running and not log_is_full(episode):
        with suppress(ValueError):  # the workspace is full, or takes no such name
            workspace.download(episode, HOST, name, content)
