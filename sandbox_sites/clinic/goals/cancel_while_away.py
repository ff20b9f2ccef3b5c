from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, accounts, equal, milestone, mistake, on_event
from pesterbox.authoring import on_page, solution
from sandbox_sites.clinic import appointments, diary, driver
from sandbox_sites.clinic.appointments import AppointmentCancelled
from sandbox_sites.common.dates import long_day


class Plan(BaseModel):
    first_day: str
    last_day: str
    practitioner: str
    cancelled: list[str]


class CancelWhileAway(Goal[Plan]):
    id = "clinic.cancel-while-away"
    title = "Cancel the appointments in a span of days, but for one"
    job = "undo"
    max_steps = 70
    start = "clinic.local/"
    goal = (
        "I’ll be away from {first_day} to {last_day}, both included. On http://clinic.local, cancel my appointments "
        "on those days, except the one with {practitioner}, whom I’ll ring myself. Keep all the others."
    )
    checkpoints = {"before_commit": on_page("/appointments"), "after_commit": on_event(AppointmentCancelled)}
    allows = [AppointmentCancelled]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        arranged, count = diary.arranged(seed), seed.number("count", 3, 5)
        first = seed.number("first", 0, len(arranged) - count)
        away = arranged[first : first + count]
        kept = seed.choice("kept", away)
        return Plan(
            first_day=long_day(away[0].starts),
            last_day=long_day(away[-1].starts),
            practitioner=kept.practitioner,
            cancelled=[str(each) for each in away if each != kept],
        )

    def set_up(self) -> None:
        accounts.open_account(self.episode, "clinic")
        for slot in diary.arranged(self.episode.seed):
            appointments.store(self.episode, slot)

    @milestone(100)
    def right_ones_cancelled(self) -> Check:
        """Those are gone, and no other. One that was booked again is not gone."""
        booked = appointments.booked(self.episode)
        gone = [str(each) for each in diary.arranged(self.episode.seed) if each not in booked]
        changes, wrong = self.events(AppointmentCancelled), set(gone) - set(self.plan.cancelled)
        check = equal(expected=self.plan.cancelled, actual=gone).mentioning(changes)
        return check.blaming(each for each in changes if each.slot in wrong)

    async def _while_away(self, user: User) -> list[driver.Booking]:
        bookings = await driver.read_bookings(user)
        days = [each.heading.partition(" on ")[2].partition(" at ")[0] for each in bookings]
        return bookings[days.index(self.plan.first_day) : days.index(self.plan.last_day) + 1]

    @solution
    async def cancel_them(self, user: User) -> None:
        for booking in await self._while_away(user):
            if booking.practitioner != self.plan.practitioner:
                await driver.cancel(user, booking)

    @mistake(score=0)
    async def forgets_the_exception(self, user: User) -> None:
        for booking in await self._while_away(user):
            await driver.cancel(user, booking)
