"""Keeping each turn, for reviewers and for a client that repeats a request."""

import asyncio
import base64
import logging
from typing import Any
from uuid import UUID

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from episodes.events import last_number
from episodes.locking import with_episode
from episodes.models import Episode
from pesterbox.messages import StepRequest
from pesterbox.observations import Observation
from runner.models import Turn

logger = logging.getLogger(__name__)


async def record(episode_id: UUID, request: StepRequest | None, observation: Observation) -> None:
    can_be_repeated = bool(request and request.request_id)
    stored: dict[str, Any] = observation.model_dump(mode="json", exclude={"screens"}) | {"screens": {}}
    if settings.RECORD_SCREENSHOTS or can_be_repeated:
        try:
            stored["screens"] = await asyncio.to_thread(_store_pictures, episode_id, observation, can_be_repeated)
        except Exception:  # the actions have been taken, and no grade depends on a picture
            logger.exception("A screenshot of episode %s was not stored.", episode_id)
    await with_episode(episode_id, _add_turn, request, stored)


def screenshot_folder(episode_id: UUID) -> str:
    return f"screenshots/{episode_id}"


def _store_pictures(episode_id: UUID, observation: Observation, with_trees: bool) -> dict[str, Any]:
    """A tree is large, and only a repeated request needs it again."""
    screens: dict[str, Any] = {}
    for name, shot in observation.screens.items():
        path = f"{screenshot_folder(episode_id)}/{observation.step:04}-{name}.{shot.format}"
        kept = shot.model_dump(mode="json", exclude={"image"} if with_trees else {"image", "tree"})
        screens[name] = kept | {"image": default_storage.save(path, ContentFile(shot.data))}
    return screens


def _add_turn(episode: Episode, request: StepRequest | None, stored: dict[str, Any]) -> None:
    request_id = request.request_id if request else None
    actions = [action.model_dump(mode="json", exclude_none=True) for action in request.actions] if request else []
    notes = request.notes.model_dump(exclude_none=True) if request and request.notes else {}
    last_event = last_number(episode)
    Turn.of(episode).create(
        request_id=request_id or "", actions=actions, notes=notes, last_event=last_event, observation=stored
    )


def earlier_reply(episode: Episode, request_id: str | None) -> Observation | None:
    turn = Turn.of(episode).filter(request_id=request_id).first() if request_id else None
    return _restore(turn) if turn else None


def last_observation(episode: Episode) -> Observation:
    """Of an episode whose screen has gone."""
    turn = Turn.of(episode).last()
    last = _restore(turn) if turn else Observation(step=0, time=0, done=False)
    return last.model_copy(
        update={"step": episode.steps, "time": episode.time, "done": not episode.is_running, "results": []}
    )


def _restore(turn: Turn) -> Observation:
    observation = Observation.model_validate(turn.observation)
    for shot in observation.screens.values():
        with default_storage.open(shot.image) as file:
            shot.image = base64.b64encode(file.read()).decode()
    return observation
