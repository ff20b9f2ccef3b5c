"""This module holds the account's parcels and their journeys, from the seed."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from episodes.countries import COUNTRIES
from episodes.sdk import Seed, person

STAGES = ("Collected", "At the sorting hub", "At your local depot", "Delivered")
_SENDERS = (
    *("Foxglove Books", "Hearth & Loom", "Tinderbox Toys", "Moss & Fern Plants", "Cobbler’s Yard", "Roast Theory"),
    *("Pedalworks", "Inkwell Stationers", "Northcoat Outdoor", "Paws Pantry", "Lumora Cameras", "Vinyl Attic"),
)
_ON_THE_WAY = 3


@dataclass(frozen=True)
class Scan:
    stage: str
    place: str
    at: datetime


@dataclass(frozen=True)
class Shipment:
    number: str
    sender: str
    kilograms: float
    scans: list[Scan]
    """The newest is first."""

    @property
    def is_delivered(self) -> bool:
        return len(self.scans) == len(STAGES)

    @property
    def due(self) -> datetime:
        return self.scans[-1].at + timedelta(days=len(STAGES) - 1)


def shipments(seed: Seed) -> list[Shipment]:
    """Returns the newest first. Each moves on one stage a day."""
    stream, found, age = seed.stream("parcel/shipments"), [], 0
    towns = COUNTRIES[person(seed).country].towns
    for position, sender in enumerate(seed.shuffled("parcel/senders", _SENDERS)):
        age += min(position, 1) if position < _ON_THE_WAY else stream.randrange(2, 12)
        collected = seed.start.replace(hour=6, minute=0) - timedelta(days=age)
        places = (f"{stream.choice(towns)} drop-off shop", "Midvale hub", "Local depot", "Front door")
        scans = [
            Scan(stage, place, collected + timedelta(days=day, minutes=stream.randrange(170)))
            for day, (stage, place) in enumerate(zip(STAGES, places, strict=True))
            if day <= age
        ]
        found.append(
            Shipment(f"PW{stream.randrange(10**9, 10**10)}", sender, stream.randrange(2, 90) / 10, scans[::-1])
        )
    return found
