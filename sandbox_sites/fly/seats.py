"""This module holds the cabin. A passenger who has paid for a seat upgrade picks a seat in the rows that it covers."""

from episodes.sdk import Change, Episode, Event, Seed, log
from sandbox_sites.fly.models import Booking
from sandbox_sites.fly.offers import SEAT

LETTERS = "ABCDEF"
POSITIONS = {"window": "AF", "aisle": "CD"}
ROWS = dict(zip((option.name for option in SEAT.options), (range(16, 31), range(12, 14), range(1, 2)), strict=True))
SHARE_TAKEN = 0.7


class SeatChosen(Event, Change, name="fly.seat_chosen"):
    keyed_by = ("reference",)

    reference: str
    seat: str
    """This is empty once the seat has been given up."""

    def stands(self, episode: Episode) -> bool:
        return bool(self.seat)


def rows_for(booking: Booking) -> range:
    return ROWS.get(booking.add_ons.get(SEAT.name, ""), range(0))


def free_seats(seed: Seed, booking: Booking) -> list[str]:
    """Returns those that no other passenger has, from the front."""
    seats = [f"{row}{letter}" for row in rows_for(booking) for letter in LETTERS]
    stream = seed.stream(f"fly/seats/{booking.flight_code}/{booking.day}")
    taken = stream.sample(seats, int(len(seats) * SHARE_TAKEN))
    return [seat for seat in seats if seat not in taken]


def seats_from(seats: list[str], row: int, position: str) -> list[str]:
    """Returns the window or aisle seats among these that are in this row or behind it, from the front."""
    suitable = (seat for seat in seats if int(seat[:-1]) >= row and seat[-1] in POSITIONS[position])
    return sorted(suitable, key=lambda seat: int(seat[:-1]))


def choose_seat(booking: Booking, seat: str) -> None:
    booking.seat = seat
    booking.save()
    log(booking.episode, SeatChosen(reference=booking.reference, seat=seat))
