from decimal import Decimal
from functools import cached_property

from django.db import models

from episodes.sdk import EpisodeRow
from interruptions.kinds.upsell import Option
from sandbox_sites.common.selling import price_rise, quote
from sandbox_sites.fly.offers import OFFERS, SEAT
from sandbox_sites.fly.timetable import Flight, flights


class Booking(EpisodeRow):
    class State(models.TextChoices):
        """The states are in order. Each opens one more page of the booking."""

        PASSENGER = "passenger"
        EXTRAS = "extras"
        REVIEW = "review"
        PAYMENT_PENDING = "payment_pending"
        PAID = "paid"

    reference = models.CharField()
    state = models.CharField(choices=State, default=State.PASSENGER)
    origin = models.CharField()
    destination = models.CharField()
    day = models.DateField()
    flight_code = models.CharField()
    first_name = models.CharField(blank=True)
    last_name = models.CharField(blank=True)
    born_on = models.DateField(null=True)
    email = models.CharField(blank=True)
    add_ons = models.JSONField(default=dict, help_text="The chosen option's name, by its offer's name.")
    card = models.CharField(blank=True)
    seat = models.CharField(blank=True, default="")

    @cached_property
    def flight(self) -> Flight:
        that_day = flights(self.episode.seed, self.origin, self.destination, self.day)
        return next(flight for flight in that_day if flight.code == self.flight_code)

    @property
    def extras(self) -> dict[str, Option]:
        return {name: option for name, offer in OFFERS.items() if (option := offer.option(self.add_ons.get(name)))}

    @property
    def fare(self) -> Decimal:
        return self.flight.fare + price_rise(self.episode, "fly")

    @property
    def total(self) -> Decimal:
        return self.fare + sum(option.price for option in self.extras.values())

    @property
    def quote(self) -> str:
        passenger = (self.first_name, self.last_name, self.born_on, self.email)
        return quote(self.reference, str(self.flight), passenger, self.extras, self.total)

    @property
    def can_choose_seat(self) -> bool:
        return self.state == self.State.PAID and SEAT.name in self.add_ons

    def has_reached(self, state: str) -> bool:
        return self.State.values.index(self.state) >= self.State.values.index(state)
