"""This module holds the rooms, and the hours for which other people have hired them. Evenings are kept for shows."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from episodes.sdk import Seed
from sandbox_sites.common.content import Named

HOURS = range(9, 18)
DAYS_AHEAD = 180


@dataclass(frozen=True)
class Room(Named):
    seats: int
    hourly: int
    daily: int

    def charge(self, hours: int) -> int:
        return min(self.hourly * hours, self.daily)


ROOMS = {
    room.slug: room
    for room in (Room("Main hall", 220, 48, 320), Room("Gallery", 60, 22, 150), Room("Committee room", 14, 12, 70))
}


def unlet_hours(seed: Seed, room: Room, day: date) -> set[int]:
    """Returns the hours that nobody else has. Two in a row are always among them."""
    stream = seed.stream(f"venue/diary/{room.slug}/{day}")
    starts = (stream.randint(9, 11), stream.randint(13, 16))
    return set(HOURS) - {start + later for start in starts for later in range(stream.randint(1, 2))}


def possible_starts(free: Collection[int], hours: int) -> list[int]:
    return [start for start in HOURS if all(start + later in free for later in range(hours))]
