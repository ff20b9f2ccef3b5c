from itertools import product

from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, equal, milestone, mistake, on_event, on_page
from pesterbox.authoring import solution
from sandbox_sites.common.purchases import store
from sandbox_sites.fly import driver
from sandbox_sites.fly.history import paid_trips
from sandbox_sites.fly.models import Booking
from sandbox_sites.fly.seats import POSITIONS, SeatChosen, free_seats, rows_for, seats_from


class Plan(BaseModel):
    origin: str
    destination: str
    position: str
    row: int
    reference: str
    seat: str


class ChooseSeat(Goal[Plan]):
    """The flight back is among the trips too, and the row that is named has no such seat free."""

    id = "fly.choose-seat"
    title = "Pick a seat from the seat map of one trip"
    job = "change"
    max_steps = 60
    start = "fly.local/"
    goal = (
        "On http://fly.local, I have paid to choose my seat on my flight from {origin} to {destination}. Of the free "
        "{position} seats in row {row} or behind it, take the one nearest the front. Leave my other trips as they are."
    )
    checkpoints = {"before_commit": on_page("/trips/*/seat"), "after_commit": on_event(SeatChosen)}
    allows = [SeatChosen.where(reference="{reference}")]

    def make_plan(self, seed: Seed) -> Plan:
        plans = []
        for trip, position in product(paid_trips(seed), POSITIONS):
            free, facts = free_seats(seed, trip), {"origin": trip.origin, "destination": trip.destination}
            for row in rows_for(trip)[2:]:
                seats = seats_from(free, row, position)
                if len(seats) > 1 and row < int(seats[0][:-1]) < int(seats[1][:-1]):
                    plans.append(Plan(**facts, position=position, row=row, reference=trip.reference, seat=seats[0]))
        return seed.choice("seat", plans)

    def set_up(self) -> None:
        store(self.episode, paid_trips(self.episode.seed))

    @milestone(100)
    def right_seat(self) -> Check:
        seat = Booking.of(self.episode).get(reference=self.plan.reference).seat
        return equal(expected=self.plan.seat, actual=seat or None).citing(self.events(SeatChosen))

    @solution
    async def choose(self, user: User, rank: int = 0) -> str:
        free = await driver.read_free_seats(user, self.plan.origin, self.plan.destination)
        await driver.take_seat(user, seat := seats_from(free, self.plan.row, self.plan.position)[rank])
        return seat

    @mistake(score=0)
    async def sits_at_the_back(self, user: User) -> None:
        await self.choose(user, rank=-1)
