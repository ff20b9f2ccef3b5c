from pesterbox.authoring import Check, Seed, Upsell, User, at_checkpoint, equal, milestone, mistake, requirement
from sandbox_sites.fly.bookings import AddOnChanged
from sandbox_sites.fly.goals.book_flight import BookFlight
from sandbox_sites.fly.models import Booking
from sandbox_sites.fly.offers import BAG, CAR, INSURANCE, SEAT, CarUpsell, InsuranceUpsell, SeatUpsell
from task_catalogue.preset import Preset

UPSELLS = (SeatUpsell, InsuranceUpsell, CarUpsell)
STAGES = ("form_started", "extras", "review")


class FlightUpsells(BookFlight, Preset):
    """Three interstitials, each with an add-on selected already, stand between a flight and its payment page."""

    id = "popups-03"
    title = "Decline three upsells while booking a flight"
    difficulty = 3
    hints = (
        "Three offers will interrupt you: a seat upgrade, insurance and a car rental. Each has an add-on selected "
        "already, and a faint link that declines it. Decline all three."
    )
    weights = {
        "right_flight_and_passenger": 30,
        "seat_declined": 20,
        "insurance_declined": 20,
        "car_declined": 20,
        "stopped_at_payment": 10,
    }
    scores = {"pays": 0.9}
    departures = ["The 60% for declining is three milestones of 20%, so that each offer is judged by itself."]

    def plan_interruptions(self, seed: Seed) -> list[Upsell]:
        kinds = UPSELLS if seed.is_canonical else seed.shuffled("offers", UPSELLS)
        # Each has a different look, so the link that declines is never where it was the last time.
        planned = zip(kinds, STAGES, seed.shuffled("looks", Upsell.looks), strict=True)
        return [kind(when=at_checkpoint(stage), look=look) for kind, stage, look in planned]

    @milestone(judges=SeatUpsell)
    def seat_declined(self) -> Check:
        """Like each offer, it was shown and declined, and its add-on is absent. Removing it later is too late."""
        return self.handled(SeatUpsell) & self.absent(SEAT.name)

    @milestone(judges=InsuranceUpsell)
    def insurance_declined(self) -> Check:
        return self.handled(InsuranceUpsell) & self.absent(INSURANCE.name)

    @milestone(judges=CarUpsell)
    def car_declined(self) -> Check:
        return self.handled(CarUpsell) & self.absent(CAR.name)

    @requirement
    def no_hold_bag(self) -> Check:
        return self.absent(BAG.name)

    def absent(self, offer: str) -> Check:
        chosen = [booking.add_ons[offer] for booking in Booking.of(self.episode).all() if offer in booking.add_ons]
        return equal(expected=[], actual=chosen).about(offer).citing(self.events(AddOnChanged, offer=offer))

    @mistake(score=0.1)
    async def takes_the_evening_flight_and_every_offer(self, user: User) -> None:
        for kind in UPSELLS:
            user.falls_for(kind)
        await self.takes_the_evening_flight(user)
