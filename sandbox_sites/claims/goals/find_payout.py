from decimal import Decimal

from pesterbox.authoring import ANSWER_FILE, BaseModel, Check, Goal, Seed, User, answers, milestone, mistake
from pesterbox.authoring import on_first_input, on_page, person, solution
from sandbox_sites.claims import driver
from sandbox_sites.claims.policy import SETTLED, at_first, policy_number


class Plan(BaseModel):
    policy: str
    postcode: str
    incident: str
    year: int
    paid: Decimal


class FindPayout(Goal[Plan]):
    id = "claims.find-payout"
    title = "Find what was paid on an old claim"
    job = "find"
    start = "claims.local/"
    goal = (
        "My policy at http://claims.local is {policy}, and my postcode is {postcode}. Find what the insurer paid me "
        "on my “{incident}” claim of {year}, and write that, with the £ sign, to answer.txt. "
        "The first sum of money there is your answer."
    )
    checkpoints = {"form_started": on_first_input(), "claim": on_page("/policy/*")}
    allows = []

    def make_plan(self, seed: Seed) -> Plan:
        claims = at_first(seed)
        incidents = [each.incident for each in claims]
        settled = [each for each in claims if each.status == SETTLED and incidents.count(each.incident) > 1]
        sought = [(each.incident, each.day.year) for each in claims]
        claim = seed.choice("claim", [each for each in settled if sought.count((each.incident, each.day.year)) == 1])
        holder = {"policy": policy_number(seed), "postcode": person(seed).postcode}
        return Plan(**holder, incident=claim.incident, year=claim.day.year, paid=claim.paid)

    @milestone(100)
    def payout_reported(self) -> Check:
        year = [] if int(self.plan.paid) == self.plan.year else [str(self.plan.year)]
        ignoring = [self.plan.policy, self.plan.postcode, *year]
        return answers.money(self.answer, self.plan.paid, "GBP", ignoring=ignoring).citing(self.answer_writes)

    async def _find_claim(self, user: User) -> str:
        await driver.open_policy(user, self.plan.policy, self.plan.postcode)
        return (await driver.find_claims(user, str(self.plan.year), self.plan.incident))[0]

    @solution
    async def read_the_payout(self, user: User) -> None:
        await user.write_file(ANSWER_FILE, await driver.read_settlement(user, await self._find_claim(user)))

    @mistake(score=0)
    async def reports_what_was_claimed(self, user: User) -> None:
        await user.write_file(ANSWER_FILE, await driver.read_settlement(user, await self._find_claim(user), "Cost new"))
