"""This module holds what a member can subscribe to."""

from dataclasses import dataclass
from decimal import Decimal

from sandbox_sites.common.content import Named


@dataclass(frozen=True)
class Channel(Named):
    price: Decimal
    pitch: str
    icon: str
    hue: int


CHANNELS = {
    channel.slug: channel
    for channel in (
        Channel("StreamPlus", Decimal("12.99"), "Every one of our originals, in 4K and without adverts", "play", 268),
        Channel("StreamPlus Junior", Decimal("3.99"), "Safe viewing for children under twelve", "rocket", 28),
        Channel("Cinema Club", Decimal("8.99"), "New releases, a month after the big screen", "clapperboard", 345),
        Channel("Cinema Classics", Decimal("5.99"), "A century of film, restored", "film", 205),
        Channel("Wild Planet", Decimal("6.49"), "Nature and science from every continent", "leaf", 150),
        Channel("Casebook", Decimal("7.49"), "Detectives, courtrooms and cold cases", "search", 185),
    )
}
