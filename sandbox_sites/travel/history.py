"""This module holds the holidays that the user booked before the episode, for the goals that need some."""

from datetime import timedelta

from episodes.sdk import Seed, person
from sandbox_sites.common.cards import card
from sandbox_sites.common.purchases import nth_reference
from sandbox_sites.travel.bookings import price
from sandbox_sites.travel.holidays import brochure
from sandbox_sites.travel.models import Booking

MAX_BOOKINGS = 5
MIN_GAP = timedelta(days=12)
"""This is the least time between two departures, and is longer than any stay."""


def past_bookings(seed: Seed) -> list[Booking]:
    """Returns them in the order in which they were made. No two overlap."""
    user, bookings = person(seed), list[Booking]()
    departures = [(holiday, departure) for holiday in brochure(seed) for departure in holiday.departures]
    for holiday, departure in seed.shuffled("travel/history", departures):
        if all(each.slug != holiday.slug and abs(each.day - departure.day) >= MIN_GAP for each in bookings):
            bookings.append(
                Booking(
                    reference=nth_reference(seed, "travel", len(bookings)),
                    slug=holiday.slug,
                    day=departure.day,
                    adults=2,
                    name=user.name,
                    email=user.email,
                    total=price(departure, 2),
                    card=str(card(seed)),
                    paid_at=seed.start - timedelta(days=90 - 11 * len(bookings)),
                )
            )
    return bookings[:MAX_BOOKINGS]
