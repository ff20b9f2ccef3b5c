from decimal import Decimal

from episodes.countries import CURRENCIES
from pesterbox.authoring import ANSWER_FILE, BaseModel, Check, Seed, User, answers, milestone, mistake, on_page, person
from pesterbox.authoring import solution
from sandbox_sites.wine import driver
from sandbox_sites.wine.cellar import CUVEES, VINTAGES, cellar
from sandbox_sites.wine.goals._customer import CustomerGoal


class Plan(BaseModel):
    cuvee: str
    extreme: str
    country: str
    price: Decimal


class CompareStrengths(CustomerGoal[Plan]):
    """Only a wine's own page gives its alcohol."""

    id = "wine.compare-strengths"
    title = "Price the strongest or the lightest bottling of a wine"
    job = "compare"
    max_steps = 100
    goal = (
        "On http://wine.local, {cuvee} comes in several vintages and editions. Find the one with the {extreme} "
        "percentage of alcohol, and write to answer.txt what one bottle of it costs for delivery in {country}, with "
        "the currency. The first sum of money in that file is your answer."
    )
    checkpoints = {"results": on_page("/wines"), "wine": on_page("/wines/*")}
    allows = []

    def make_plan(self, seed: Seed) -> Plan:
        country, plans = person(seed).country, []
        for cuvee in CUVEES:
            wines = sorted((each for each in cellar(seed).values() if each.cuvee == cuvee), key=lambda one: one.alcohol)
            for extreme, (best, second, *_) in {"lowest": wines, "highest": wines[::-1]}.items():
                if best.alcohol != second.alcohol:
                    plans.append(Plan(cuvee=cuvee.name, extreme=extreme, country=country, price=best.price_in(country)))
        return seed.choice("wine", plans)

    @milestone(100)
    def price_reported(self) -> Check:
        """A vintage is no price, unless the price happens to be the same number."""
        vintages = [str(each) for each in VINTAGES if each != int(self.plan.price)]
        currency, ignoring = CURRENCIES[self.plan.country], [*vintages, "1 bottle"]
        return answers.money(self.answer, self.plan.price, currency, ignoring=ignoring).citing(self.answer_writes)

    @solution
    async def compare(self, user: User, *, is_confused: bool = False) -> None:
        pick = max if (self.plan.extreme == "highest") != is_confused else min
        _, price = pick(await driver.read_strengths(user, self.plan.cuvee))
        await user.write_file(ANSWER_FILE, price)

    @mistake(score=0)
    async def takes_the_other_extreme(self, user: User) -> None:
        await self.compare(user, is_confused=True)
