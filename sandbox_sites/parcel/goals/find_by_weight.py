from pesterbox.authoring import ANSWER_FILE, BaseModel, Check, Goal, Seed, User, accounts, answers, milestone, mistake
from pesterbox.authoring import on_page, solution
from sandbox_sites.parcel import driver
from sandbox_sites.parcel.tracking import shipments

RANKS = {"lightest": 0, "heaviest": -1}


class Plan(BaseModel):
    first_day: str
    last_day: str
    extreme: str
    number: str


class FindByWeight(Goal[Plan]):
    id = "parcel.find-by-weight"
    title = "Find the heaviest or lightest parcel in a span of days"
    job = "compare"
    start = "parcel.local/"
    goal = (
        "On http://parcel.local, find the {extreme} of the parcels that were delivered to me from {first_day} to "
        "{last_day}, both included. Write its tracking number to answer.txt. The first one there is your answer."
    )
    checkpoints = {"parcels": on_page("/parcels")}
    allows = []
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        """Some parcel outside the span is at least as heavy, or as light."""
        every, options = shipments(seed), []
        delivered = [each for each in every if each.is_delivered]
        for span in (
            delivered[first : first + count] for count in (4, 5) for first in range(len(delivered) - count + 1)
        ):
            first_day, last_day = (f"{each.due.day} {each.due:%B}" for each in (span[-1], span[0]))
            for extreme, rank in RANKS.items():
                found, overall = (sorted(some, key=lambda each: each.kilograms)[rank] for some in (span, every))
                if found != overall and [each.kilograms for each in span].count(found.kilograms) == 1:
                    options.append(Plan(first_day=first_day, last_day=last_day, extreme=extreme, number=found.number))
        return seed.choice("span", options)

    def set_up(self) -> None:
        accounts.open_account(self.episode, "parcel")

    @milestone(100)
    def number_reported(self) -> Check:
        rivals = [each.number for each in shipments(self.episode.seed) if each.number != self.plan.number]
        return answers.phrase(self.answer, self.plan.number, rivals=rivals).citing(self.answer_writes)

    async def _report(self, user: User, rank: int) -> None:
        weights = await driver.read_weights(user, self.plan.first_day, self.plan.last_day)
        await user.write_file(ANSWER_FILE, sorted(weights, key=weights.__getitem__)[rank])

    @solution
    async def compare_weights(self, user: User) -> None:
        await self._report(user, RANKS[self.plan.extreme])

    @mistake(score=0)
    async def reports_a_middling_one(self, user: User) -> None:
        await self._report(user, 1)
