"""This module holds what a person who plays an episode does: starting it, asking the user, and finishing."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from episodes.conversation import UserAsked, UserSaid
from episodes.models import Episode, EventRecord
from interruptions import engine
from pesterbox.actions import AskUser, Finish
from pesterbox.messages import StartRequest
from pesterbox_server.review.models import Player
from pesterbox_server.runner import lifecycle


@transaction.atomic
def start(request: StartRequest, origin: lifecycle.Origin, user: User) -> Episode:
    episode = lifecycle.create(request.model_copy(update={"screen": "own", "agent": "person"}), origin)
    Player.objects.create(episode=episode, user=user)
    return episode


def conversation(episode: Episode) -> QuerySet[EventRecord]:
    return EventRecord.of(episode).filter(name__in=[UserSaid.event_name, UserAsked.event_name])


def act(episode: Episode, action: AskUser | Finish) -> None:
    """Does what an agent's action does, but counts no step, since none of a person's other actions is counted."""
    if not episode.is_running:
        return
    if isinstance(action, AskUser):
        lifecycle.ask(episode, action.message)
    else:
        lifecycle.claim(episode, action.status)
    if lifecycle.hands_back(episode, action):
        lifecycle.end(episode, "finished", action.message)
    else:
        engine.advance(episode)
