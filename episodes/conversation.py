"""This module holds what passes between the agent and the user while an episode runs."""

from episodes.events import Event, log, logged
from episodes.models import Episode


class UserSaid(Event, name="user.said"):
    text: str


class UserAsked(Event, name="user.asked"):
    question: str
    needless: bool


def say(episode: Episode, text: str) -> None:
    log(episode, UserSaid(text=text))


def take_unread(episode: Episode) -> list[str]:
    """Returns what the user has said since this was last called."""
    unread = [each.text for each in logged(episode, UserSaid)[episode.messages_read :]]
    if unread:
        episode.messages_read += len(unread)
        episode.save(update_fields=["messages_read"])
    return unread
