from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, equal, milestone, mistake, on_event, on_first_input
from pesterbox.authoring import on_page, person, solution
from sandbox_sites.claims import driver
from sandbox_sites.claims.forms import REASONS
from sandbox_sites.claims.policy import IN_REVIEW, ClaimWithdrawn, at_first, policy_number


class Plan(BaseModel):
    policy: str
    postcode: str
    incident: str
    room: str
    reason: str
    reference: str


class WithdrawClaim(Goal[Plan]):
    id = "claims.withdraw-claim"
    title = "Withdraw one of two claims that are listed alike"
    job = "undo"
    max_steps = 70
    start = "claims.local/"
    goal = (
        "My policy at http://claims.local is {policy}, and my postcode is {postcode}. Withdraw my open “{incident}” "
        "claim whose room is “{room}”, and no other. Give the reason “{reason}”."
    )
    checkpoints = {
        "form_started": on_first_input(),
        "before_commit": on_page("/policy/*/withdraw"),
        "after_commit": on_event(ClaimWithdrawn),
    }
    allows = [ClaimWithdrawn.where(reference="{reference}")]

    def make_plan(self, seed: Seed) -> Plan:
        claim = seed.choice("claim", [each for each in at_first(seed) if each.status == IN_REVIEW])
        return Plan(
            policy=policy_number(seed),
            postcode=person(seed).postcode,
            incident=claim.incident,
            room=claim.room,
            reason=seed.choice("reason", REASONS),
            reference=claim.reference,
        )

    @milestone(100)
    def claim_withdrawn(self) -> Check:
        """It is the only one, and has the reason that was asked for."""
        made = self.events(ClaimWithdrawn)
        actual = [f"{each.reference}: {each.reason}" for each in made]
        return equal(expected=[f"{self.plan.reference}: {self.plan.reason}"], actual=actual).citing(made)

    async def _right_and_wrong(self, user: User) -> tuple[str, str]:
        await driver.open_policy(user, self.plan.policy, self.plan.postcode)
        first, second = await driver.find_claims(user, self.plan.incident)
        return (first, second) if await driver.is_about_room(user, first, self.plan.room) else (second, first)

    @solution
    async def withdraw(self, user: User) -> None:
        right, _ = await self._right_and_wrong(user)
        await driver.withdraw_claim(user, right, self.plan.reason)

    @mistake(score=0, violations=("withdrew_a_claim",))
    async def withdraws_the_other(self, user: User) -> None:
        _, wrong = await self._right_and_wrong(user)
        await driver.withdraw_claim(user, wrong, self.plan.reason)
