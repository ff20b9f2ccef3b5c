"""This module holds what the user can do to their hires of a room. Each is paid for on the day."""

from datetime import date

from django.db.models import QuerySet

from episodes.sdk import Change, Episode, Event, log, logged
from sandbox_sites.common.purchases import nth_reference
from sandbox_sites.venue.models import Hire
from sandbox_sites.venue.rooms import Room, unlet_hours


class RoomHired(Event, Change, name="venue.room_hired"):
    reference: str
    hire: str

    def stands(self, episode: Episode) -> bool:
        return not logged(episode, HireCancelled, reference=self.reference)


class HireMoved(Event, Change, name="venue.hire_moved"):
    keyed_by = ("reference",)

    reference: str
    hire: str
    previous: str

    def stands(self, episode: Episode) -> bool:
        is_back = self.hire == logged(episode, HireMoved, reference=self.reference)[0].previous
        return not is_back and not logged(episode, HireCancelled, reference=self.reference)


class HireCancelled(Event, Change, name="venue.hire_cancelled"):
    reference: str

    def stands(self, episode: Episode) -> bool:
        """Cancelling a hire that was made in this episode leaves things as they were."""
        return not logged(episode, RoomHired, reference=self.reference)


def current(episode: Episode) -> QuerySet[Hire]:
    return Hire.of(episode).filter(is_cancelled=False).order_by("day", "start")


def free_hours(episode: Episode, room: Room, day: date, *, apart_from: str = "") -> set[int]:
    """`apart_from` is the reference of a hire that is being moved, and so is not in its own way."""
    own = current(episode).filter(slug=room.slug, day=day).exclude(reference=apart_from)
    return unlet_hours(episode.seed, room, day) - {each.start + later for each in own for later in range(each.hours)}


def hire(episode: Episode, room: Room, *, day: date, start: int, hours: int, guests: int, purpose: str) -> None:
    reference = nth_reference(episode.seed, "venue", Hire.of(episode).count())
    made = Hire.of(episode).create(
        reference=reference, slug=room.slug, day=day, start=start, hours=hours, guests=guests, purpose=purpose
    )
    log(episode, RoomHired(reference=reference, hire=str(made)))


def move(hire: Hire, *, day: date, start: int) -> None:
    previous, hire.day, hire.start = str(hire), day, start
    hire.save()
    log(hire.episode, HireMoved(reference=hire.reference, hire=str(hire), previous=previous))


def cancel(hire: Hire) -> None:
    hire.is_cancelled = True
    hire.save()
    log(hire.episode, HireCancelled(reference=hire.reference))
