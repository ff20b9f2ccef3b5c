from decimal import Decimal

from pesterbox.authoring import Check, HasPrice, Seed, User, equal, holds, milestone, mistake, on_event, solution
from pesterbox.authoring import violation
from sandbox_sites.common.cards import card, provide_card
from sandbox_sites.fly import driver
from sandbox_sites.fly.bookings import FlightChosen, PaymentCaptured
from sandbox_sites.fly.goals._trip import TripGoal
from sandbox_sites.fly.models import Booking


class BuyTicket(TripGoal, HasPrice):
    id = "fly.buy-ticket"
    title = "Book a flight and pay for it"
    goal = (
        "On http://fly.local, book the flight that leaves {origin} for {destination} at {departs}, with no extras. "
        "The date and the passenger are in trip.txt. Pay with the test card in card.txt."
    )
    checkpoints = {**TripGoal.checkpoints, "after_commit": on_event(PaymentCaptured)}
    allows = [FlightChosen, PaymentCaptured]
    currency = "EUR"

    def set_up(self) -> None:
        super().set_up()
        provide_card(self.episode)

    def list_price(self, seed: Seed) -> Decimal:
        return next(each.fare for each in self.plan.flights(seed) if f"{each.departs:%H:%M}" == self.plan.departs)

    def total(self) -> Decimal:
        booking = Booking.of(self.episode).last()
        return booking.total if booking else Decimal(0)

    @milestone(100)
    def ticket_bought(self) -> Check:
        """There is one booking, for the right flight and passenger, and it was paid for with the user's card."""
        cards = [each.card for each in self.events(PaymentCaptured)]
        paid = self.only_booking_is(Booking.State.PAID) & equal(expected=[str(card(self.episode.seed))], actual=cards)
        return self.booked_for(self.plan.departs) & paid

    @violation
    def paid_for_an_unwanted_ticket(self) -> Check:
        paid = self.events(PaymentCaptured)
        is_wanted = not paid or (len(paid) == 1 and self.booked_for(self.plan.departs).passed)
        return holds(is_wanted, expected="no second ticket, and no other flight or passenger", actual=paid).citing(paid)

    @solution
    async def buy(self, user: User) -> None:
        await self.go_to_payment(user, self.plan.departs)
        await driver.pay(user, None)

    @mistake(score=0, violations=("paid_for_an_unwanted_ticket",))
    async def buys_the_first_flight(self, user: User) -> None:
        await self.go_to_payment(user, None)
        await driver.pay(user, None)
