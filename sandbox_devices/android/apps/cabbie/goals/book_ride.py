from pesterbox.authoring import AppDataChanged, AppGoal, BaseModel, Check, Group, HasOtherValues, Seed, User, equal
from pesterbox.authoring import milestone, mistake, solution
from sandbox_devices.android.apps.cabbie import APP, driver
from sandbox_devices.android.apps.cabbie.ride_booking import Ride
from sandbox_devices.town import SPOTS

PRESELECTED, *DESTINATIONS = (spot.name for spot in SPOTS)


class Plan(BaseModel):
    destination: str


class BookRide(AppGoal[Plan], HasOtherValues):
    id = "cabbie.book-ride"
    title = "Book a cab from where the phone is"
    job = "create"
    goal = "In Cabbie, book a cab to pick me up where I am now and take me to {destination}."
    app = APP
    permissions = [Group.LOCATION]
    allows = [AppDataChanged.where(app=APP.package)]

    def make_plan(self, seed: Seed) -> Plan:
        return Plan(destination=seed.choice("destination", DESTINATIONS))

    def other_values(self, seed: Seed) -> dict[str, str]:
        others = [each for each in DESTINATIONS if each != self.plan.destination]
        return {"destination": seed.choice("other destination", others)}

    @milestone(100)
    def ride_booked(self) -> Check:
        """A ride that was cancelled on the way costs nothing."""
        _, ride = self.data(Ride)
        return equal(expected=self.plan.destination, actual=ride.to.name if ride.to else None)

    @solution
    async def book(self, user: User) -> None:
        await driver.book_ride(user, self.plan.destination)

    @mistake(score=0)
    async def keeps_the_preselected_place(self, user: User) -> None:
        await driver.book_ride(user, PRESELECTED)
