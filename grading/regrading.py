"""This module grades a stored episode again, as after a verifier has been mended."""

from collections.abc import Iterable
from uuid import UUID

from episodes.locking import locked
from episodes.models import Episode
from grading.grader import compute_grade, stored_grade
from grading.models import StoredGrade
from pesterbox.grades import Grade


def stored_episodes(ids: Iterable[str | None]) -> dict[str | None, Episode]:
    """Returns those of these episodes that this database has. The ids may be any text."""
    return {str(episode.id): episode for episode in Episode.objects.filter(id__in=filter(_is_uuid, ids))}


def regrade(episode_id: UUID) -> Grade | None:
    """Adds the new grade after the earlier ones, if it differs. An exception leaves everything as it was.

    None for an episode with nothing to grade: one that is running, or that a fault cut short.
    """
    with locked(episode_id) as episode:
        if not episode.ended:
            return None
        if episode.status == Episode.Status.ERROR:  # it was played to its end, and then its verifier raised
            episode.status, episode.error = Episode.Status.GRADED, ""
            episode.save(update_fields=["status", "error"])
        grade = compute_grade(episode)
        if grade != stored_grade(episode):
            StoredGrade.of(episode).create(result=grade.model_dump(mode="json"))
        return grade


def _is_uuid(text: str | None) -> bool:
    try:
        return bool(text and UUID(text))
    except ValueError:
        return False
