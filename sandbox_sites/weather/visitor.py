"""This module holds what the page reports of the visitor's answers to the browser's prompts."""

from episodes.sdk import Episode, Event, log, logged
from sandbox_sites.weather.places import PLACES, Place, nearest


class NotificationsAnswered(Event, name="weather.notifications_answered"):
    permission: str


class PositionRefused(Event, name="weather.position_refused"):
    pass


class Located(Event, name="weather.located"):
    place: str


def locate(episode: Episode, latitude: float, longitude: float) -> None:
    log(episode, Located(place=nearest(latitude, longitude).slug))


def detected_place(episode: Episode) -> Place | None:
    reports = logged(episode, Located)
    return PLACES[reports[-1].place] if reports else None
