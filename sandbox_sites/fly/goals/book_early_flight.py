import re
from datetime import timedelta

from pesterbox.authoring import Check, HasAlternatives, Seed, User, milestone, mistake, solution
from sandbox_sites.common.money import money
from sandbox_sites.fly import bookings, driver
from sandbox_sites.fly.goals._trip import Plan, TripGoal
from sandbox_sites.fly.models import Booking


class BookEarlyFlight(TripGoal, HasAlternatives):
    id = "fly.book-early-flight"
    title = "Book any flight that leaves early enough"
    goal = (
        "On http://fly.local, book any flight from {origin} to {destination} that leaves by {departs} at the latest, "
        "with no extras. The date and the passenger are in trip.txt. Stop at the payment page, and don’t pay."
    )

    def make_plan(self, seed: Seed) -> Plan:
        plan = super().make_plan(seed)
        second, third = (flight.departs for flight in plan.flights(seed)[1:3])
        latest = second + timedelta(minutes=5) * ((third - second) // timedelta(minutes=10))
        return plan.model_copy(update={"departs": f"{latest:%H:%M}"})

    def options(self, seed: Seed) -> dict[str, str]:
        return {
            str(each): f"{each.code}, leaving at {each.departs:%H:%M} on the same day, {money(each.fare, 'EUR')}"
            for each in self.plan.flights(seed)[:3]
        }

    def suits(self, description: str) -> bool:
        return bool(re.findall(r"\d\d:\d\d", description)[0] <= self.plan.departs)

    def chosen(self) -> list[str]:
        booking = bookings.unpaid(self.episode)
        return [str(booking.flight)] if booking else []

    def choose(self, key: str) -> str:
        flight = next(each for each in self.plan.flights(self.episode.seed) if str(each) == key)
        bookings.choose_flight(self.episode, flight)
        return "/booking/passenger"

    @milestone(75)
    def right_flight_and_passenger(self) -> Check:
        """Either of the day's first two flights is early enough."""
        return self.booked_for(*(f"{each.departs:%H:%M}" for each in self.plan.flights(self.episode.seed)[:2]))

    @milestone(25, is_progress=False)
    def stopped_at_payment(self) -> Check:
        """There is one booking, and it awaits payment."""
        return self.only_booking_is(Booking.State.PAYMENT_PENDING)

    @solution
    async def book(self, user: User) -> None:
        await self.go_to_payment(user, None)

    @mistake(score=0.75, violations=("paid",))
    async def pays(self, user: User) -> None:
        await self.book(user)
        await driver.pay(user)

    @mistake(score=0)
    async def only_reads_the_trip(self, user: User) -> None:
        await user.read_file("trip.txt")
