"""This module holds the gallery, and what a person starts from it."""

from collections.abc import Callable
from functools import wraps
from itertools import groupby
from typing import Any, cast
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from pydantic import ValidationError

from episodes import hosts, workspace
from episodes.locking import locked
from episodes.models import Episode
from episodes.sites import all_sites, listed_sites, site_of
from grading.registry import all_tasks, find_task, registered
from pesterbox.actions import AskUser, Finish
from pesterbox.errors import ApiError, PesterboxError
from pesterbox.messages import StartRequest
from pesterbox_server.review import playing
from pesterbox_server.review.browsing import host_task, start_browsing
from pesterbox_server.review.login import Handler, for_staff
from pesterbox_server.review.models import Player
from pesterbox_server.review.pairs import listings_by_kind, with_a_case
from pesterbox_server.review.refusals import refusal
from pesterbox_server.review.replay import Replay
from pesterbox_server.review.watching import start_reference
from pesterbox_server.runner import lifecycle
from pesterbox_server.runner.outside import task_for
from sandbox_devices.sites import all_devices
from task_catalogue.errand import SUITE as ERRANDS

PLATFORMS = {"web": "Web", "android": "Android", "ios": "iOS", "ipados": "iPadOS", "macos": "macOS"}


def gallery(request: HttpRequest) -> HttpResponse:
    def place(platform: str) -> tuple[bool, str]:
        return platform != "web", platform

    tasks = sorted(all_tasks().values(), key=lambda task: place(task.platform))
    context = {
        "title": "Tasks",
        "count": len(tasks),
        "platforms": [
            (PLATFORMS.get(platform, platform.title()), [(t.info(), t.summary(), "own" in t.screens) for t in group])
            for platform, group in groupby(tasks, lambda task: task.platform)
        ],
        "pairs": (pairs := listings_by_kind()),
        "pair_count": sum(map(len, pairs.values())),
        "errands": [(task.info(), "own" in task.screens) for task in all_tasks(ERRANDS).values()],
        "devices": all_devices().values(),
        "sites": [site for site in listed_sites() if not site.is_device],
    }
    return render(request, "review/gallery.html", context)


def _button(view: Handler) -> Handler:
    """The address of a button has no page, so it leads to the gallery."""

    @for_staff
    @wraps(view)
    def pressed(request: HttpRequest) -> HttpResponse:
        return view(request) if request.method == "POST" else redirect("gallery")

    return pressed


def _starts_a_task(start: Callable[[HttpRequest, StartRequest], HttpResponse]) -> Handler:
    @_button
    @wraps(start)
    def view(request: HttpRequest) -> HttpResponse:
        chosen = {name: value for name in ("task", "seed", "variant") if (value := request.POST.get(name))}
        try:
            return start(request, with_a_case(StartRequest.model_validate(chosen)))
        except (ValidationError, PesterboxError) as error:
            cause = ApiError.from_validation(error) if isinstance(error, ValidationError) else error
            return refusal(request, getattr(cause, "status", 503), "That task can’t be started", str(cause))

    return view


@_starts_a_task
def start_playing(request: HttpRequest, chosen: StartRequest) -> HttpResponse:
    return redirect("play", playing.start(chosen, lifecycle.Origin.of(request), _user(request)).id)


@_starts_a_task
def watch_reference(request: HttpRequest, chosen: StartRequest) -> HttpResponse:
    if not request.user.has_perm("episodes.view_episode"):
        raise PermissionDenied
    server = f"http://{request.META['SERVER_NAME']}:{request.META['SERVER_PORT']}"  # the socket's, not the Host header
    episode_id = start_reference(server, task_for(chosen), chosen.seed, chosen.variant)
    return redirect("admin:episodes_episode_change", episode_id)


def _user(request: HttpRequest) -> User:
    return cast(User, request.user)


def _require_player(request: HttpRequest, episode: Episode) -> None:
    """An episode that no person started, such as an agent's, is open to superusers alone."""
    player, user = Player.objects.filter(episode=episode).first(), _user(request)
    if not (player.user == user if player else user.is_superuser):
        raise PermissionDenied(f"This belongs to {player or 'someone else'}. Start your own from the list of tasks.")


@for_staff
def play(request: HttpRequest, episode_id: UUID) -> HttpResponse:
    """The page asks again with `since`, and is sent nothing until the user has written or the episode has ended."""
    episode = get_object_or_404(Episode, id=episode_id, screen="own", task__in=registered())
    _require_player(request, episode)
    if request.method == "POST":
        try:
            action = _action_of(request)
        except ValidationError as error:
            return refusal(request, 400, "That can’t be sent", str(ApiError.from_validation(error)))
        with locked(episode.id) as episode:
            playing.act(episode, action)
        return redirect("play", episode.id)
    said = list(playing.conversation(episode))
    progress = f"{episode.status}-{len(said)}"
    if request.GET.get("since") == progress:
        return HttpResponse(status=204)
    task = find_task(episode.task)
    context = _ways_in(episode, "browser" in task.displays, lifecycle.devices(task))
    context |= {"title": task.title, "replay": Replay(episode), "conversation": said, "progress": progress}
    return render(request, "review/play.html", context)


def _action_of(request: HttpRequest) -> AskUser | Finish:
    message = request.POST.get("message", "").replace("\0", "")
    if "ask" in request.POST:
        return AskUser(message=message)
    return Finish.model_validate({"status": request.POST.get("status", "done"), "message": message})


@_button
def open_site(request: HttpRequest) -> HttpResponse:
    if not (site := all_sites().get(request.POST.get("site", ""))) or not site.is_listed:
        raise Http404
    return redirect("browse", start_browsing(site, lifecycle.Origin.of(request), _user(request)).id)


@for_staff
@transaction.atomic
def browse(request: HttpRequest, episode_id: UUID) -> HttpResponse:
    if episode := Episode.objects.select_for_update().filter(id=episode_id, task="").first():
        _require_player(request, episode)
        if request.method != "POST":
            return _copy_page(request, episode)
        episode.delete()
    messages.success(request, "That copy is discarded.")
    return redirect("gallery")


def _copy_page(request: HttpRequest, episode: Episode) -> HttpResponse:
    site = site_of(episode, hosts.start_site(episode))
    if device := all_devices().get(site.host):
        context = _ways_in(episode, False, {device.display.name: device.host})
    else:
        task = host_task(site)
        context = _ways_in(episode, True, lifecycle.devices(task) if task else {})
    return render(request, "review/browse.html", {**context, "title": site.title})


def _ways_in(episode: Episode, has_browser: bool, devices: dict[Any, str]) -> dict[str, Any]:
    entry = hosts.entry_url(episode)
    doors = {name: hosts.site_url(episode, host) if has_browser else entry for name, host in devices.items()}
    return {
        "episode": episode,
        "doors": ({"site": entry} if has_browser else {}) | doors,
        "files_url": hosts.site_url(episode, "files"),
        "files": workspace.paths(episode),
        "has_workspace": has_browser,
    }
