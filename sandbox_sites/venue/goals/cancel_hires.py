from datetime import date, timedelta

from pesterbox.authoring import BaseModel, Check, Seed, User, milestone, mistake, on_event, on_page, solution
from sandbox_sites.common.purchases import store
from sandbox_sites.venue import driver
from sandbox_sites.venue.goals._hirer import HirerGoal
from sandbox_sites.venue.hires import HireCancelled, RoomHired
from sandbox_sites.venue.history import past_hires


class Plan(BaseModel):
    purpose: str
    last_day: date


class CancelHires(HirerGoal[Plan]):
    """The group's first booking stays, and those of other groups lie between its later two."""

    id = "venue.cancel-hires"
    title = "Cancel a group's bookings after a date"
    job = "undo"
    goal = (
        "Our “{purpose}” sessions are coming to an end. On http://venue.local, cancel every booking for them that is "
        "after {last_day:%d %B %Y}, and keep all my other bookings."
    )
    checkpoints = {"before_commit": on_page("/bookings/*/cancel"), "after_commit": on_event(HireCancelled)}
    allows = [HireCancelled, RoomHired]  # a booking that was cancelled by mistake can be made again

    def make_plan(self, seed: Seed) -> Plan:
        purpose = seed.choice("hire", past_hires(seed)).purpose
        first, second, _ = (each.day for each in past_hires(seed) if each.purpose == purpose)
        return Plan(purpose=purpose, last_day=first + timedelta(days=seed.number("day", 0, (second - first).days - 1)))

    def set_up(self) -> None:
        super().set_up()
        store(self.episode, past_hires(self.episode.seed))

    @milestone(100)
    def only_the_later_ones_cancelled(self) -> Check:
        plan, booked = self.plan, past_hires(self.episode.seed)
        return self.bookings_are(each for each in booked if each.purpose != plan.purpose or each.day <= plan.last_day)

    async def _later_bookings(self, user: User) -> list[str]:
        days = await driver.read_bookings(user, self.plan.purpose)
        return [reference for reference, day in days.items() if day > self.plan.last_day]

    @solution
    async def cancel(self, user: User) -> None:
        for reference in await self._later_bookings(user):
            await driver.cancel_booking(user, reference)

    @mistake(score=0)
    async def stops_after_one(self, user: User) -> None:
        await driver.cancel_booking(user, (await self._later_bookings(user))[-1])
