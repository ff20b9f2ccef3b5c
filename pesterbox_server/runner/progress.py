"""Reads an episode's progress for the operator."""

from uuid import UUID

from django.db import transaction

from episodes.locking import locked
from episodes.models import Episode
from grading.grader import current_progress
from pesterbox.errors import ApiError
from pesterbox.grades import Progress


def read_progress(episode_id: UUID) -> Progress:
    try:
        with locked(episode_id) as episode:
            progress = _progress(episode)
            transaction.set_rollback(True)  # whatever a user's own check may have written
    except Episode.DoesNotExist:
        raise ApiError("not_found", f"There is no episode {episode_id}.", status=404) from None
    return progress


def _progress(episode: Episode) -> Progress:
    if episode.status == Episode.Status.ERROR:
        raise ApiError("episode_failed", f"The episode ended in error, so it has none. {episode.error}", status=409)
    if episode.is_running and episode.venue.reads_snapshots:
        raise ApiError("no_progress", "A real device is read only when its episode ends.", status=409)
    return current_progress(episode)
