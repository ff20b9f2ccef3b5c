from datetime import date, timedelta

from pesterbox.authoring import BaseModel, Check, Seed, User, milestone, mistake, on_event, on_page, solution
from sandbox_sites.common.purchases import store
from sandbox_sites.venue import driver
from sandbox_sites.venue.goals._hirer import HirerGoal
from sandbox_sites.venue.hires import HireCancelled, HireMoved, RoomHired
from sandbox_sites.venue.history import past_hires
from sandbox_sites.venue.rooms import possible_starts, unlet_hours

PLACES = ("first", "second", "last")


class Plan(BaseModel):
    place: str
    purpose: str
    day: date
    start: int
    reference: str


class MoveHire(HirerGoal[Plan]):
    """Cancelling the booking and making it again is as good as moving it."""

    id = "venue.move-hire"
    title = "Move one of a group's bookings"
    job = "change"
    goal = (
        "On http://venue.local, I have three bookings for “{purpose}”. Move the {place} of them by date to "
        "{day:%d %B %Y} at {start:02}:00. Change nothing else about it, and leave my other bookings as they are."
    )
    checkpoints = {"before_commit": on_page("/bookings/*/move"), "after_commit": on_event(HireMoved)}
    allows = [HireMoved, RoomHired, HireCancelled]

    def make_plan(self, seed: Seed) -> Plan:
        booked = past_hires(seed)
        hire = seed.choice("hire", booked)
        days = {hire.day + timedelta(days=later) for later in range(1, 15)} - {each.day for each in booked}
        day = seed.choice("day", sorted(days))
        start = seed.choice("start time", possible_starts(unlet_hours(seed, hire.room, day), hire.hours))
        place = PLACES[sum(each.purpose == hire.purpose and each.day < hire.day for each in booked)]
        return Plan(place=place, purpose=hire.purpose, day=day, start=start, reference=hire.reference)

    def set_up(self) -> None:
        super().set_up()
        store(self.episode, past_hires(self.episode.seed))

    @milestone(100)
    def only_that_booking_moved(self) -> Check:
        expected = {each.reference: each for each in past_hires(self.episode.seed)}
        moved = expected[self.plan.reference]
        moved.day, moved.start = self.plan.day, self.plan.start
        return self.bookings_are(expected.values())

    @solution
    async def move(self, user: User, slip: int = 0) -> None:
        references = list(await driver.read_bookings(user, self.plan.purpose))
        await driver.move_booking(
            user, references[PLACES.index(self.plan.place) - slip], self.plan.day, self.plan.start
        )

    @mistake(score=0)
    async def moves_another(self, user: User) -> None:
        await self.move(user, slip=1)
