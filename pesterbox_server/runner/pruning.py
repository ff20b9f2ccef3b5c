"""Deletes old episodes and their screenshots."""

from contextlib import suppress
from datetime import timedelta

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import F, Func, JSONField, QuerySet, Value
from django.utils import timezone

from episodes.models import Episode, Run
from pesterbox_server.runner.models import Turn
from pesterbox_server.runner.recording import screenshot_folder


def older_than(days: float) -> QuerySet[Episode]:
    """Returns old episodes. A running one counts only if no server holds it and it began over a day ago."""
    old = Episode.objects.filter(started_at__lt=timezone.now() - timedelta(days=days))
    forgotten = old.filter(owner="", started_at__lt=timezone.now() - timedelta(days=1))
    return old.exclude(status=Episode.Status.RUNNING) | forgotten


def screenshots(episode: Episode) -> list[str]:
    folder = screenshot_folder(episode.id)
    try:
        return [f"{folder}/{name}" for name in default_storage.listdir(folder)[1]]
    except FileNotFoundError:
        return []


def delete_screenshots(episode: Episode) -> None:
    """Clears the rows before the files, so that an interrupted prune leaves no turn that names a missing file."""
    no_screens = Value({"screens": {}}, JSONField())
    merged = Func(F("observation"), no_screens, template="%(expressions)s", arg_joiner=" || ", output_field=JSONField())
    Turn.of(episode).update(observation=merged)
    for name in screenshots(episode):
        default_storage.delete(name)
    with suppress(OSError):  # a disk has an empty folder left, and a bucket has none
        default_storage.delete(screenshot_folder(episode.id))


def delete_episode(episode: Episode) -> None:
    delete_screenshots(episode)
    with transaction.atomic():
        episode.delete()
        Run.objects.filter(id=episode.run_id or 0, episodes=None).delete()
