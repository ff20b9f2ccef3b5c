from datetime import date, timedelta

from pesterbox.authoring import BaseModel, Check, Seed, User, milestone, mistake, on_event, on_page, solution
from sandbox_sites.venue import driver
from sandbox_sites.venue.goals._hirer import HirerGoal
from sandbox_sites.venue.hires import HireMoved, RoomHired
from sandbox_sites.venue.history import PURPOSES
from sandbox_sites.venue.models import Hire
from sandbox_sites.venue.rooms import DAYS_AHEAD, ROOMS, possible_starts, unlet_hours


class Plan(BaseModel):
    day: date
    hours: int
    guests: int
    purpose: str
    room: str
    start: int


class HireRoom(HirerGoal[Plan]):
    """The room's first free hour does not begin a gap that is long enough."""

    id = "venue.hire-room"
    title = "Hire the cheapest room that fits, as early as it is free"
    job = "create"
    goal = (
        "On http://venue.local, book the cheapest room that seats our {guests} people, for {hours} hours in a row on "
        "{day:%d %B %Y}. Start as early in the day as that room allows. Say that it is for “{purpose}”."
    )
    checkpoints = {
        "form_started": on_page("/rooms"),
        "before_commit": on_page("/rooms/*"),
        "after_commit": on_event(RoomHired),
    }
    allows = [RoomHired, HireMoved]

    def make_plan(self, seed: Seed) -> Plan:
        room, hours = seed.choice("room", list(ROOMS.values())), seed.number("hours", 2, 3)
        too_small = max((each.seats for each in ROOMS.values() if each.seats < room.seats), default=4)
        days = (seed.start.date() + timedelta(days=ahead) for ahead in range(3, DAYS_AHEAD))
        diary = [(day, free, possible_starts(free, hours)) for day in days if (free := unlet_hours(seed, room, day))]
        day, start = seed.choice("day", [(day, at[0]) for day, free, at in diary if len(at) > 1 and at[0] > min(free)])
        guests, purpose = seed.number("guests", too_small + 1, room.seats), seed.choice("purpose", PURPOSES)
        return Plan(day=day, hours=hours, guests=guests, purpose=purpose, room=room.slug, start=start)

    @milestone(100)
    def room_hired(self) -> Check:
        return self.bookings_are([Hire(slug=self.plan.room, **self.plan.model_dump(exclude={"room"}))])

    @solution
    async def hire(self, user: User, rank: int = 0) -> None:
        plan = self.plan
        large_enough = (each for each in await driver.read_diary(user, plan.day) if each.seats >= plan.guests)
        entry = min(large_enough, key=lambda each: each.hourly)
        start = possible_starts(entry.free, plan.hours)[rank]
        await driver.hire(user, entry.room, start=start, hours=plan.hours, guests=plan.guests, purpose=plan.purpose)

    @mistake(score=0)
    async def starts_later(self, user: User) -> None:
        await self.hire(user, rank=1)
