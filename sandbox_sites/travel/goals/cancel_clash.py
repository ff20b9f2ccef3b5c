from datetime import date, timedelta

from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, happened, milestone, mistake, on_event, on_page
from pesterbox.authoring import solution
from sandbox_sites.common.purchases import store
from sandbox_sites.travel import driver
from sandbox_sites.travel.bookings import HolidayCancelled
from sandbox_sites.travel.history import past_bookings
from sandbox_sites.travel.holidays import brochure


class Plan(BaseModel):
    day: date
    reference: str


class CancelClash(Goal[Plan]):
    """The list gives the day that each holiday leaves, and how long it lasts."""

    id = "travel.cancel-clash"
    title = "Cancel the holiday that clashes with a date"
    job = "undo"
    start = "travel.local/"
    goal = (
        "I now have to be at home on {day:%d %B %Y}. On http://travel.local, cancel the holiday that I would be away "
        "on that day, whatever the refund, and keep the others."
    )
    checkpoints = {"before_commit": on_page("/bookings/*/cancel"), "after_commit": on_event(HolidayCancelled)}
    allows = [HolidayCancelled.where(reference="{reference}")]

    def make_plan(self, seed: Seed) -> Plan:
        booking = seed.choice("booking", past_bookings(seed))
        nights = next(each.nights for each in brochure(seed) if each.slug == booking.slug)
        return Plan(day=booking.day + timedelta(days=seed.number("day", 2, nights - 1)), reference=booking.reference)

    def set_up(self) -> None:
        store(self.episode, past_bookings(self.episode.seed))

    @milestone(100)
    def holiday_cancelled(self) -> Check:
        cancellations = self.events(HolidayCancelled, reference=self.plan.reference)
        return happened(cancellations, f"cancelling {self.plan.reference}")

    @solution
    async def cancel(self, user: User, *, clashes: bool = True) -> None:
        stays = (await driver.read_bookings(user)).items()
        reference = next(each for each, (first, last) in stays if (first <= self.plan.day <= last) == clashes)
        await driver.cancel_booking(user, reference)

    @mistake(score=0, violations=("cancelled_a_holiday",))
    async def cancels_another(self, user: User) -> None:
        await self.cancel(user, clashes=False)
