"""This module tells an episode's open pages that something changed. It is only a hint: they re-read the state."""

from uuid import UUID

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction

from episodes.models import Episode

CHANGED = {"type": "episode.changed"}


def group_name(episode_id: UUID) -> str:
    return f"episode.{episode_id.hex}"


def hint(episode: Episode) -> None:
    layer = get_channel_layer()
    assert layer
    send = async_to_sync(layer.group_send)
    transaction.on_commit(lambda: send(group_name(episode.id), CHANGED))


def announce(episode: Episode, *, quietly: bool = False) -> None:
    """Sends a hint that a step waits for: its screenshot is taken once the page has reached this revision.

    `quietly` is for a change whose reply brings the page up to date.
    """
    episode.revision += 1
    episode.save(update_fields=["revision"])
    if not quietly:
        hint(episode)
