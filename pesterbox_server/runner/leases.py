"""A process that runs an episode keeps renewing a lease on it, so that others can tell when the process has died."""

from collections import Counter
from datetime import timedelta
from uuid import UUID

from django.db import connection
from django.db.models import Count, QuerySet
from django.db.models.functions import Now

from episodes.locking import locked
from episodes.models import Episode
from pesterbox_server.runner import lifecycle

LEASE = timedelta(seconds=90)
RENEWAL_SECONDS = 10
OWNER_DIED = "The server process that held its browser died."

_running = Episode.objects.filter(status=Episode.Status.RUNNING)


def take(owner: str, episode: Episode) -> None:
    episode.owner = owner
    _running.filter(id=episode.id).update(owner=owner, lease_until=Now() + LEASE)


def count_for_admission(server: str, screen: str, browser: str) -> int:
    """Counts a server's episodes on one screen and browser. No other start is admitted until this transaction ends."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [server])
    return _held_by(server).filter(screen=screen, browser=browser).count()


def count_by_owner(server: str) -> Counter[str]:
    return Counter(dict(_held_by(server).order_by().values_list("owner").annotate(Count("id"))))


def renew(owner: str, live: list[UUID]) -> None:
    for episode_id in live:  # one at a time, so that no two rows are ever locked together
        _running.filter(id=episode_id, owner=owner).update(lease_until=Now() + LEASE)


def reap() -> None:
    _fail(_running.filter(lease_until__lt=Now()))


def reap_all_of(owner: str) -> None:
    """Ends the episodes of a process that is known to be dead, without waiting for their leases to lapse."""
    _fail(_running.filter(owner=owner, lease_until__isnull=False))


def _held_by(server: str) -> QuerySet[Episode]:
    return _running.filter(owner__startswith=server, lease_until__isnull=False)


def _fail(episodes: QuerySet[Episode]) -> None:
    for episode_id in episodes.values_list("id", flat=True):
        with locked(episode_id) as episode:
            lifecycle.fail(episode, OWNER_DIED)
