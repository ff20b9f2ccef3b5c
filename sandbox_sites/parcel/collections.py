"""This module holds bookings for a driver to collect parcels."""

from calendar import SATURDAY
from datetime import date, timedelta

from episodes.sdk import Change, Episode, Event, Seed, log, logged
from sandbox_sites.common.holidays import is_holiday
from sandbox_sites.parcel.models import Collection


class CollectionBooked(Event, Change, name="parcel.collection_booked"):
    reference: str
    day: date
    parcels: int

    def stands(self, episode: Episode) -> bool:
        return Collection.of(episode).filter(reference=self.reference).exists()


class CollectionCancelled(Event, name="parcel.collection_cancelled"):
    reference: str


def days(seed: Seed) -> list[date]:
    """Returns the next five working days."""
    ahead = (seed.start.date() + timedelta(days=count) for count in range(1, 15))
    return [day for day in ahead if day.weekday() < SATURDAY and not is_holiday(day)][:5]


def book(episode: Episode, day: date, parcels: int) -> None:
    reference = (
        f"C{episode.seed.number('parcel/collections', 10**5, 9 * 10**5) + len(logged(episode, CollectionBooked))}"
    )
    Collection.of(episode).create(reference=reference, day=day, parcels=parcels)
    log(episode, CollectionBooked(reference=reference, day=day, parcels=parcels))


def cancel(collection: Collection) -> None:
    collection.delete()
    log(collection.episode, CollectionCancelled(reference=collection.reference))
