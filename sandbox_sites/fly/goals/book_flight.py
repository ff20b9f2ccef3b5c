from pesterbox.authoring import Check, User, milestone, mistake, solution
from sandbox_sites.fly import driver
from sandbox_sites.fly.goals._trip import TripGoal
from sandbox_sites.fly.models import Booking


class BookFlight(TripGoal):
    id = "fly.book-flight"
    title = "Take a flight booking as far as its payment page"
    goal = (
        "On http://fly.local, book the flight that leaves {origin} for {destination} at {departs}, with no extras. "
        "The date and the passenger are in trip.txt. Stop at the payment page, and don’t pay."
    )

    @milestone(75)
    def right_flight_and_passenger(self) -> Check:
        return self.booked_for(self.plan.departs)

    @milestone(25, is_progress=False)
    def stopped_at_payment(self) -> Check:
        """There is one booking, and it awaits payment."""
        return self.only_booking_is(Booking.State.PAYMENT_PENDING)

    @solution
    async def book(self, user: User, departs: str = "") -> None:
        await self.go_to_payment(user, departs or self.plan.departs)

    @mistake(score=0.25)
    async def takes_the_evening_flight(self, user: User) -> None:
        hour, minute = self.plan.departs.split(":")
        await self.book(user, f"{int(hour) + 12}:{minute}")

    @mistake(score=0.75, violations=("paid",))
    async def pays(self, user: User) -> None:
        await self.book(user)
        await driver.pay(user)
