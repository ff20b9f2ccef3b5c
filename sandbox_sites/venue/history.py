"""This module holds the hires that the user made before the episode, for the goals that need some."""

from datetime import timedelta

from episodes.sdk import Seed
from sandbox_sites.common.purchases import nth_reference
from sandbox_sites.venue.models import Hire
from sandbox_sites.venue.rooms import ROOMS, possible_starts, unlet_hours

PURPOSES = ("Chess club", "Choir practice", "Life drawing", "Repair workshop", "Seed swap", "Tango class", "Book group")
GROUPS = 3
HIRES_EACH = 3
HOURS_EACH = 2


def past_hires(seed: Seed) -> list[Hire]:
    """Returns a few for each of a few groups, by date. No two are on one day."""
    stream, hires = seed.stream("venue/history"), list[Hire]()
    days = [seed.start.date() + timedelta(days=ahead) for ahead in stream.sample(range(3, 70), GROUPS * HIRES_EACH)]
    for purpose in stream.sample(PURPOSES, GROUPS):
        room = stream.choice(list(ROOMS.values()))
        guests = stream.randint(room.seats // 2, room.seats)
        for day in (days.pop() for _ in range(HIRES_EACH)):
            hires.append(
                Hire(
                    reference=nth_reference(seed, "venue", len(hires)),
                    slug=room.slug,
                    day=day,
                    start=stream.choice(possible_starts(unlet_hours(seed, room, day), HOURS_EACH)),
                    hours=HOURS_EACH,
                    guests=guests,
                    purpose=purpose,
                )
            )
    return sorted(hires, key=lambda each: each.day)
