from pesterbox.authoring import BaseModel, Check, Goal, HasListing, HasOtherValues, Seed, User, accounts, equal
from pesterbox.authoring import milestone, mistake, on_event, on_page, solution
from sandbox_sites.common.dates import long_day
from sandbox_sites.parcel import driver
from sandbox_sites.parcel.collections import CollectionBooked, CollectionCancelled, days
from sandbox_sites.parcel.models import Collection


class Plan(BaseModel):
    day: str
    parcels: int


class BookCollection(Goal[Plan], HasListing, HasOtherValues):
    id = "parcel.book-collection"
    title = "Book a collection"
    job = "create"
    version = 2
    start = "parcel.local/"
    goal = "On http://parcel.local, book a collection of {parcels} parcels for {day}."
    checkpoints = {"before_commit": on_page("/collections"), "after_commit": on_event(CollectionBooked)}
    allows = [CollectionBooked]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        return Plan(day=long_day(seed.choice("day", days(seed))), parcels=seed.number("parcels", 2, 6))

    def other_values(self, seed: Seed) -> dict[str, str]:
        return {"day": seed.choice("other day", [each for each in map(long_day, days(seed)) if each != self.plan.day])}

    def set_up(self) -> None:
        accounts.open_account(self.episode, "parcel")

    @milestone(100)
    def collection_booked(self) -> Check:
        """It is the only one. One that was cancelled again does not count."""
        booked = [f"{each.parcels} on {long_day(each.day)}" for each in Collection.of(self.episode).all()]
        check = equal(expected=[f"{self.plan.parcels} on {self.plan.day}"], actual=booked)
        return check.citing([*self.events(CollectionBooked), *self.events(CollectionCancelled)])

    async def is_listed(self, user: User) -> bool:
        return await driver.has_a_collection(user)

    @solution
    async def book(self, user: User) -> None:
        await driver.book_collection(user, self.plan.day, self.plan.parcels)

    @mistake(score=0)
    async def books_for_one_parcel(self, user: User) -> None:
        await driver.book_collection(user, self.plan.day, 1)
