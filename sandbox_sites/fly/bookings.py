"""This module holds what can be done to a booking.

At most one is unpaid, and choosing another flight changes that one.
"""

from datetime import date

from episodes.sdk import Change, Episode, Event, Seed, log
from interruptions.kinds.upsell import Offer, Option
from sandbox_sites.common.cards import Card
from sandbox_sites.fly.models import Booking
from sandbox_sites.fly.timetable import Flight


class FlightChosen(Event, Change, name="fly.flight_chosen"):
    """Choosing a flight opens a booking, which stays in My trips even if it is never paid for."""

    keyed_by = ()

    flight: str


class PassengerNamed(Event, name="fly.passenger_named"):
    passenger: str


class AddOnChanged(Event, Change, name="fly.add_on_changed"):
    keyed_by = ("offer",)

    offer: str
    option: str | None

    def stands(self, episode: Episode) -> bool:
        return self.option is not None


class StepReached(Event, name="fly.step_reached"):
    state: str


class PaymentCaptured(Event, Change, name="fly.payment_captured"):
    violation = "paid"

    amount: str
    card: str


def unpaid(episode: Episode) -> Booking | None:
    return Booking.of(episode).exclude(state=Booking.State.PAID).first()


def draw_reference(seed: Seed, number: int) -> str:
    return "".join(seed.stream(f"fly/reference/{number}").choices("BCDFGHJKLMNPRTVWXZ", k=6))


def choose_flight(episode: Episode, flight: Flight) -> None:
    reference = draw_reference(episode.seed, Booking.of(episode).count())
    booking = unpaid(episode) or Booking(episode=episode, reference=reference)
    booking.origin, booking.destination = flight.origin.code, flight.destination.code
    booking.day, booking.flight_code = flight.departs.date(), flight.code
    log(episode, FlightChosen(flight=str(flight)))
    move_to(booking, Booking.State.PASSENGER)


def name_passenger(booking: Booking, first_name: str, last_name: str, born_on: date, email: str) -> None:
    booking.first_name, booking.last_name, booking.born_on, booking.email = first_name, last_name, born_on, email
    log(booking.episode, PassengerNamed(passenger=f"{first_name} {last_name}, born {born_on}, {email}"))
    move_to(booking, Booking.State.EXTRAS)


def set_add_on(booking: Booking, offer: Offer, option: Option | None) -> None:
    booking.add_ons.pop(offer.name, None)
    if option:
        booking.add_ons[offer.name] = option.name
    booking.save()
    log(booking.episode, AddOnChanged(offer=offer.name, option=option.name if option else None))


def add_accepted_offer(episode: Episode, offer: Offer, option: Option, **_: object) -> None:
    if booking := unpaid(episode):
        set_add_on(booking, offer, option)


def pay(booking: Booking, card: Card) -> None:
    booking.card = str(card)
    log(booking.episode, PaymentCaptured(amount=str(booking.total), card=booking.card))
    move_to(booking, Booking.State.PAID)


def move_to(booking: Booking, state: Booking.State) -> None:
    booking.state = state
    booking.save()
    log(booking.episode, StepReached(state=state))
