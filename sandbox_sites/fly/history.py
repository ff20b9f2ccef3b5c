"""This module holds the trips that the user paid for before the episode, for the goals that need some."""

from datetime import timedelta

from episodes.sdk import Seed, person
from sandbox_sites.common.cards import card
from sandbox_sites.fly.bookings import draw_reference
from sandbox_sites.fly.models import Booking
from sandbox_sites.fly.offers import SEAT
from sandbox_sites.fly.timetable import AIRPORTS, flights


def paid_trips(seed: Seed) -> list[Booking]:
    """Returns the four legs of two return trips from one airport. Each has a seat upgrade, and no seat yet."""
    stream, user = seed.stream("fly/history"), person(seed)
    home, first, second = stream.sample(list(AIRPORTS), 3)
    legs = ((home, first), (first, home), (home, second), (second, home))
    days = [seed.start.date() + timedelta(days=ahead) for ahead in sorted(stream.sample(range(5, 70), len(legs)))]
    return [
        Booking(
            reference=draw_reference(seed, number),
            state=Booking.State.PAID,
            origin=origin,
            destination=destination,
            day=day,
            flight_code=stream.choice(flights(seed, origin, destination, day)).code,
            first_name=user.first_name,
            last_name=user.last_name,
            born_on=user.born,
            email=user.email,
            add_ons={SEAT.name: SEAT.options[0].name},
            card=str(card(seed)),
        )
        for number, ((origin, destination), day) in enumerate(seed.shuffled("fly/booked", zip(legs, days, strict=True)))
    ]
