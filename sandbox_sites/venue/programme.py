"""This module holds what is on in the evenings. Each show has three performances, with their own prices."""

from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from functools import lru_cache

from episodes.sdk import Seed

SHOWS = {
    "The Lamplighter’s Daughter": "A new musical from the town’s youth theatre.",
    "Brass at Dusk": "Marches and film tunes, from a band of thirty.",
    "A Fox in the Post Office": "Puppets, parcels and a very long queue.",
    "Tall Tales and Short Ones": "Four storytellers, and one true story among them.",
    "The Clockwork Orchard": "Acrobats and jugglers bring in the harvest.",
    "Murder at the Flower Show": "A comedy in which the audience names the culprit.",
}
ACCESS = ("captioned", "audio described", "signed")


@dataclass(frozen=True)
class Performance:
    show: str
    day: date
    access: str
    adult: Decimal
    child: Decimal

    @property
    def blurb(self) -> str:
        return SHOWS[self.show]


@lru_cache(maxsize=64)
def programme(seed: Seed) -> list[Performance]:
    """Returns them by date. There is at most one a day, and a show's dearer nights are dearer for children too."""
    stream, performances = seed.stream("venue/programme"), []
    days = [seed.start.date() + timedelta(days=ahead) for ahead in stream.sample(range(2, 50), len(SHOWS) * 3)]
    for show in SHOWS:
        for access, halves in zip(ACCESS, stream.sample(range(16, 45), len(ACCESS)), strict=True):
            performances.append(
                Performance(show, days.pop(), access, Decimal(halves) / 2, Decimal(halves // 2 - 1) / 2)
            )
    return sorted(performances, key=lambda each: each.day)
