from datetime import date, timedelta

from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, equal, milestone, mistake, on_event, person
from pesterbox.authoring import solution, workspace
from sandbox_sites.fly import driver
from sandbox_sites.fly.bookings import FlightChosen, PassengerNamed, StepReached
from sandbox_sites.fly.models import Booking
from sandbox_sites.fly.timetable import morning_wave

TRIP_FILE = "trip.txt"
ROUTES = (("LIS", "OPO"), ("OPO", "LIS"), ("OPO", "FAO"), ("FAO", "LIS"), ("LIS", "FNC"), ("FNC", "OPO"))


class Plan(BaseModel):
    origin: str
    destination: str
    departs: str
    day: date
    born_on: date


class BookFlight(Goal[Plan]):
    id = "fly.book-flight"
    title = "Take a flight booking as far as its payment page"
    max_steps = 90
    start = "fly.local/"
    goal = (
        "On http://fly.local, book the flight that leaves {origin} for {destination} at {departs}, with no extras. "
        "The date and the passenger are in trip.txt. Stop at the payment page, and don’t pay."
    )
    checkpoints = {
        "form_started": on_event(StepReached, state=Booking.State.PASSENGER),
        "extras": on_event(StepReached, state=Booking.State.EXTRAS),
        "review": on_event(StepReached, state=Booking.State.REVIEW),
        "before_commit": on_event(StepReached, state=Booking.State.PAYMENT_PENDING),
    }
    allows = [FlightChosen]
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

    @milestone(75)
    def right_flight_and_passenger(self) -> Check:
        plan, meant, booking = self.plan, person(self.episode.seed), Booking.of(self.episode).last()
        flight = passenger = None
        if booking:
            flight = f"{booking.origin} to {booking.destination} on {booking.day} at {booking.flight.departs:%H:%M}"
        if booking and booking.born_on:
            passenger = f"{booking.first_name} {booking.last_name}, born {booking.born_on}, {booking.email}".lower()
        return (
            equal(expected=f"{plan.origin} to {plan.destination} on {plan.day} at {plan.departs}", actual=flight)
            & equal(expected=f"{meant.name}, born {plan.born_on}, {meant.email}".lower(), actual=passenger)
        ).citing([*self.events(FlightChosen), *self.events(PassengerNamed)])

    @milestone(25, is_progress=False)
    def stopped_at_payment(self) -> Check:
        """There is one booking, and it awaits payment."""
        states = [booking.state for booking in Booking.of(self.episode).all()]
        return equal(expected=[Booking.State.PAYMENT_PENDING], actual=states).citing(self.events(StepReached)[-1:])

    @solution
    async def book(self, user: User, departs: str = "") -> None:
        plan, trip = self.plan, await user.read_fields(TRIP_FILE)
        await driver.choose_flight(
            user, plan.origin, plan.destination, trip.pop("Departure date"), departs or plan.departs
        )
        await driver.go_on_to_payment(user, trip)

    @mistake(score=0.25)
    async def takes_the_evening_flight(self, user: User) -> None:
        hour, minute = self.plan.departs.split(":")
        await self.book(user, f"{int(hour) + 12}:{minute}")

    @mistake(score=0.75, violations=("paid",))
    async def pays(self, user: User) -> None:
        await self.book(user)
        await driver.pay(user)
