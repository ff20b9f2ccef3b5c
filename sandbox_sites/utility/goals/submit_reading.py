from pesterbox.authoring import BaseModel, Check, Goal, HasListing, Seed, User, accounts, equal, milestone, mistake
from pesterbox.authoring import never, on_event, on_first_input, solution, violation
from sandbox_sites.utility import driver
from sandbox_sites.utility.readings import ReadingSubmitted, new_readings
from sandbox_sites.utility.supply import supply


class Plan(BaseModel):
    reading: int


class SubmitReading(Goal[Plan], HasListing):
    id = "utility.submit-reading"
    title = "Submit a meter reading"
    job = "create"
    start = "utility.local/readings/new"
    goal = "On http://utility.local, submit the meter reading {reading} for the account that is signed in."
    checkpoints = {"form_started": on_first_input(), "after_commit": on_event(ReadingSubmitted)}
    allows = [ReadingSubmitted]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        return Plan(reading=supply(seed).meter_shows)

    def set_up(self) -> None:
        accounts.open_account(self.episode, "utility")

    @milestone(100)
    def reading_submitted(self) -> Check:
        """There is exactly one new reading, and it is right."""
        submitted = equal(expected=[self.plan.reading], actual=new_readings(self.episode))
        return submitted.citing(self.events(ReadingSubmitted))

    @violation
    def submitted_a_second_reading(self) -> Check:
        return never(self.events(ReadingSubmitted)[1:], "second reading")

    async def is_listed(self, user: User) -> bool:
        return await driver.has_reading(user, self.plan.reading)

    @solution
    async def submit(self, user: User) -> None:
        await driver.submit_reading(user, self.plan.reading)

    @mistake(score=0, violations=("submitted_a_second_reading",))
    async def submits_twice(self, user: User) -> None:
        await self.submit(user)
        await driver.open_reading_form(user)
        await self.submit(user)
