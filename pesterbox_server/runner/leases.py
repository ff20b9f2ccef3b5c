"""A process that runs an episode keeps renewing a lease on it, so that others can tell when the process has died."""

from datetime import timedelta
from uuid import UUID

from django.db.models.functions import Now

from episodes.locking import locked
from episodes.models import Episode
from pesterbox_server.runner import lifecycle

LEASE = timedelta(seconds=90)
RENEWAL_SECONDS = 10

_running = Episode.objects.filter(status=Episode.Status.RUNNING)


def take(owner: str, episode: Episode) -> None:
    _running.filter(id=episode.id).update(owner=owner, lease_until=Now() + LEASE)


def held_by(owner: str, screen: str) -> int:
    return _running.filter(owner=owner, screen=screen, lease_until__isnull=False).count()


def renew(owner: str, live: list[UUID]) -> None:
    for episode_id in live:  # one at a time, so that no two rows are ever locked together
        _running.filter(id=episode_id, owner=owner).update(lease_until=Now() + LEASE)


def reap() -> None:
    for episode_id in _running.filter(lease_until__lt=Now()).values_list("id", flat=True):
        with locked(episode_id) as episode:
            lifecycle.fail(episode, "The server process that held its browser died.")
