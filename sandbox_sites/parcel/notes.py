"""This module holds the note that drivers read at the door."""

from datetime import datetime

from episodes.sdk import Change, Episode, Event, log
from sandbox_sites.parcel.models import DriverNote


class NoteSaved(Event, Change, name="parcel.note_saved"):
    keyed_by = ()

    text: str

    def stands(self, episode: Episode) -> bool:
        return bool(self.text)


def current(episode: Episode) -> DriverNote | None:
    return DriverNote.of(episode).first()


def store(episode: Episode, text: str, at: datetime) -> None:
    DriverNote.of(episode).update_or_create(defaults={"text": text, "saved_at": at})


def save(episode: Episode, text: str) -> None:
    store(episode, text, episode.now)
    log(episode, NoteSaved(text=text))
