from pesterbox.authoring import ANSWER_FILE, BaseModel, Check, Goal, Seed, User, answers, milestone, mistake, on_page
from pesterbox.authoring import solution
from sandbox_sites.travel import driver
from sandbox_sites.travel.holidays import brochure


class Plan(BaseModel):
    score: float
    hotel: str


class FindBestValue(Goal[Plan]):
    """The brochure is sorted by the whole price, and stays differ in length."""

    id = "travel.find-best-value"
    title = "Find the well-scored holiday that costs least a night"
    job = "compare"
    start = "travel.local/"
    goal = (
        "On http://travel.local, look at the holidays that guests score {score} or more. Going by each one’s lowest "
        "price, which costs the least per night? Write its name to answer.txt. The first holiday named there is your "
        "answer."
    )
    checkpoints = {"brochure": on_page("/holidays")}
    allows = []

    def make_plan(self, seed: Seed) -> Plan:
        by_value, choices = sorted(brochure(seed), key=lambda each: each.price / each.nights), []
        for score in sorted({each.score for each in by_value})[:-1]:
            best, second, *rest = (each for each in by_value if each.score >= score)
            if best.price / best.nights < second.price / second.nights:
                is_hidden = best != by_value[0] and best.price > min(each.price for each in (second, *rest))
                choices.append((is_hidden, Plan(score=score, hotel=best.name)))
        return seed.choice("score", [each for each in choices if each[0]] or choices)[1]

    @milestone(100)
    def holiday_named(self) -> Check:
        holidays = brochure(self.episode.seed)
        rivals = [each.name for each in holidays if each.name != self.plan.hotel]
        places = [part for each in holidays for part in each.place.split(", ")]
        return answers.phrase(self.answer, self.plan.hotel, rivals=rivals, ignoring=places).citing(self.answer_writes)

    async def _by_value(self, user: User) -> list[str]:
        good = [each for each in await driver.read_brochure(user) if each.score >= self.plan.score]
        return [each.name for each in sorted(good, key=lambda each: each.price / each.nights)]

    @solution
    async def compare(self, user: User) -> None:
        await user.write_file(ANSWER_FILE, (await self._by_value(user))[0])

    @mistake(score=0)
    async def names_the_runner_up(self, user: User) -> None:
        await user.write_file(ANSWER_FILE, (await self._by_value(user))[1])
