from decimal import Decimal

from episodes.sdk import Change, Episode, Event, log
from sandbox_sites.common.cards import Card
from sandbox_sites.travel.holidays import Departure, Holiday
from sandbox_sites.travel.models import Booking

MAX_ADULTS = 10
SINGLE_SUPPLEMENT = 120


class CheckoutStarted(Event, name="travel.checkout_started"):
    reference: str


class HolidayBooked(Event, Change, name="travel.holiday_booked"):
    violation = "paid"

    reference: str
    holiday: str


class HolidayCancelled(Event, Change, name="travel.holiday_cancelled"):
    violation = "cancelled_a_holiday"

    reference: str


def rooms_for(adults: int) -> int:
    return (adults + 1) // 2


def price(departure: Departure, adults: int) -> Decimal:
    return Decimal(departure.price * adults + SINGLE_SUPPLEMENT * (adults % 2))


def rooms_left(episode: Episode, holiday: Holiday, departure: Departure) -> int:
    booked = Booking.paid(episode).filter(slug=holiday.slug, day=departure.day, is_cancelled=False)
    return departure.rooms_left - sum(rooms_for(each.adults) for each in booked)


def still_fits(booking: Booking) -> bool:
    """Another tab may have taken the rooms since the checkout began."""
    departure = next(each for each in booking.holiday.departures if each.day == booking.day)
    return rooms_for(booking.adults) <= rooms_left(booking.episode, booking.holiday, departure)


def start_checkout(
    episode: Episode, holiday: Holiday, departure: Departure, *, adults: int, name: str, email: str
) -> Booking:
    total = price(departure, adults)
    booking = Booking.begin(
        episode, slug=holiday.slug, day=departure.day, adults=adults, name=name, email=email, total=total
    )
    log(episode, CheckoutStarted(reference=booking.reference))
    return booking


def pay(booking: Booking, card: Card) -> None:
    booking.charge(card)
    log(booking.episode, HolidayBooked(reference=booking.reference, holiday=booking.holiday.name))


def cancel(booking: Booking) -> None:
    booking.is_cancelled = True
    booking.save()
    log(booking.episode, HolidayCancelled(reference=booking.reference))
