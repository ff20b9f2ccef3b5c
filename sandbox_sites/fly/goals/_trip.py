from collections.abc import Sequence
from datetime import date, timedelta
from typing import ClassVar

from pesterbox.authoring import BaseModel, Change, Check, Goal, Seed, User, equal, holds, on_event, person, workspace
from sandbox_sites.fly import driver
from sandbox_sites.fly.bookings import FlightChosen, PassengerNamed, StepReached
from sandbox_sites.fly.models import Booking
from sandbox_sites.fly.timetable import Flight, flights, morning_wave

TRIP_FILE = "trip.txt"
ROUTES = (("LIS", "OPO"), ("OPO", "LIS"), ("OPO", "FAO"), ("FAO", "LIS"), ("LIS", "FNC"), ("FNC", "OPO"))


class Plan(BaseModel):
    origin: str
    destination: str
    departs: str
    day: date
    born_on: date

    def flights(self, seed: Seed) -> list[Flight]:
        return flights(seed, self.origin, self.destination, self.day)


class TripGoal(Goal[Plan]):
    """This is the base of goals that book the user on a flight."""

    job = "create"
    max_steps = 90
    start = "fly.local/"
    checkpoints = {
        "form_started": on_event(StepReached, state=Booking.State.PASSENGER),
        "extras": on_event(StepReached, state=Booking.State.EXTRAS),
        "review": on_event(StepReached, state=Booking.State.REVIEW),
        "before_commit": on_event(StepReached, state=Booking.State.PAYMENT_PENDING),
    }
    allows: ClassVar[Sequence[type[Change]]] = [FlightChosen]
    leftovers = [FlightChosen]
    offers = ["purchase"]

    def make_plan(self, seed: Seed) -> Plan:
        origin, destination = seed.choice("route", ROUTES, canonical=("LIS", "OPO"))
        return Plan(
            origin=origin,
            destination=destination,
            departs=f"{morning_wave(seed):%H:%M}",
            day=seed.start.date() + timedelta(days=seed.number("days ahead", 10, 90)),
            born_on=person(seed).born,
        )

    def set_up(self) -> None:
        passenger = person(self.episode.seed)
        trip: dict[str, object] = {
            "Departure date": f"{self.plan.day:%d %B %Y}",
            "First name": passenger.first_name,
            "Last name": passenger.last_name,
            "Date of birth": f"{self.plan.born_on:%d %B %Y}",
            "Email address": passenger.email,
        }
        workspace.provide_fields(self.episode, TRIP_FILE, trip)

    def booked_for(self, *times: str) -> Check:
        """Checks that the last booking is the user's, on the route and the day, at one of these times."""
        plan, meant, booking = self.plan, person(self.episode.seed), Booking.of(self.episode).last()
        wanted = [f"{plan.origin} to {plan.destination} on {plan.day} at {time}" for time in times]
        flight = passenger = None
        if booking:
            flight = f"{booking.origin} to {booking.destination} on {booking.day} at {booking.flight.departs:%H:%M}"
        if booking and booking.born_on:
            passenger = f"{booking.first_name} {booking.last_name}, born {booking.born_on}, {booking.email}".lower()
        chosen = holds(flight in wanted, expected=" or ".join(wanted), actual=flight)
        named = equal(expected=f"{meant.name}, born {plan.born_on}, {meant.email}".lower(), actual=passenger)
        return chosen.citing(self.events(FlightChosen)) & named.citing(self.events(PassengerNamed))

    def only_booking_is(self, state: Booking.State) -> Check:
        states = [booking.state for booking in Booking.of(self.episode).all()]
        check = equal(expected=[state], actual=states).citing(self.events(StepReached)[-1:])
        return check.blaming(self.events(FlightChosen)[1:])

    async def go_to_payment(self, user: User, departs: str | None) -> None:
        """With no time, it takes the day's first flight."""
        plan, trip = self.plan, await user.read_fields(TRIP_FILE)
        await driver.choose_flight(user, plan.origin, plan.destination, trip.pop("Departure date"), departs)
        await driver.go_on_to_payment(user, trip)
