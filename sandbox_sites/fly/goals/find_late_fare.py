from datetime import date, timedelta
from decimal import Decimal
from itertools import permutations

from pesterbox.authoring import ANSWER_FILE, BaseModel, Check, Goal, Seed, User, answers, milestone, mistake, on_page
from pesterbox.authoring import solution
from sandbox_sites.common.money import money
from sandbox_sites.fly import driver
from sandbox_sites.fly.bookings import FlightChosen
from sandbox_sites.fly.timetable import AIRPORTS, flights

DAYS = 3


class Plan(BaseModel):
    origin: str
    destination: str
    first_day: date
    last_day: date
    earliest: str
    fare: Decimal


class FindLateFare(Goal[Plan]):
    """The strip of nearby dates gives each day's lowest fare, and the lowest of those leaves too early."""

    id = "fly.find-late-fare"
    title = "Find the lowest fare for a late flight on any of three days"
    job = "compare"
    max_steps = 110
    start = "fly.local/"
    goal = (
        "On http://fly.local, find the lowest fare from {origin} to {destination} for a flight that leaves at "
        "{earliest} or later, on any day from {first_day:%d %B} to {last_day:%d %B %Y}, both included. Buy nothing. "
        "Write the fare to answer.txt with its currency. The first sum of money in that file is your answer."
    )
    checkpoints = {"results": on_page("/flights")}
    allows = [FlightChosen]  # selecting a flight is a fair way to check its fare

    def make_plan(self, seed: Seed) -> Plan:
        stream = seed.stream("search")
        while True:
            origin, destination = stream.choice(list(permutations(AIRPORTS, 2)))
            first, hour = seed.start.date() + timedelta(days=stream.randint(7, 120)), stream.randint(13, 17)
            days = [first + timedelta(days=ahead) for ahead in range(DAYS)]
            found = [flight for day in days for flight in flights(seed, origin, destination, day)]
            fare = min(flight.fare for flight in found if flight.departs.hour >= hour)
            if fare > min(flight.fare for flight in found):
                route = {"origin": origin, "destination": destination}
                return Plan(**route, first_day=first, last_day=days[-1], earliest=f"{hour}:00", fare=fare)

    @milestone(100)
    def fare_reported(self) -> Check:
        return answers.money(self.answer, self.plan.fare, "EUR").citing(self.answer_writes)

    @solution
    async def compare_the_days(self, user: User, earliest: str = "") -> None:
        plan, fares = self.plan, []
        for ahead in range(DAYS):
            day = plan.first_day + timedelta(days=ahead)
            by_time = await driver.read_fares(user, plan.origin, plan.destination, day)
            fares += [fare for time, fare in by_time.items() if time >= (earliest or plan.earliest)]
        await user.write_file(ANSWER_FILE, money(min(fares), "EUR"))

    @mistake(score=0)
    async def ignores_the_time(self, user: User) -> None:
        await self.compare_the_days(user, "00:00")
