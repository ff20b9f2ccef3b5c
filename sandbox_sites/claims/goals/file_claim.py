import json

from pydantic import JsonValue

from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, equal, milestone, mistake, never, on_event
from pesterbox.authoring import on_first_input, on_page, solution, violation, workspace
from sandbox_sites.claims import driver
from sandbox_sites.claims.examples import example_claim
from sandbox_sites.claims.filing import ClaimSubmitted, as_answers, submitted

CLAIM_FILE = "claim.json"


class Plan(BaseModel):
    claim: dict[str, dict[str, JsonValue]]


class FileClaim(Goal[Plan]):
    id = "claims.file-claim"
    title = "Copy a claim into a form of 24 fields"
    job = "create"
    max_steps = 220
    start = "claims.local/new"
    goal = (
        "Make the insurance claim in claim.json at http://claims.local/new. "
        "The form has 24 fields, in three steps. Submit it once."
    )
    checkpoints = {
        "form_started": on_first_input(),
        "second_step": on_page("/new/2"),
        "before_commit": on_page("/new/3"),
        "after_commit": on_event(ClaimSubmitted),
    }
    allows = [ClaimSubmitted]

    def make_plan(self, seed: Seed) -> Plan:
        return Plan(claim=example_claim(seed))

    def set_up(self) -> None:
        workspace.provide(self.episode, CLAIM_FILE, json.dumps(self.plan.claim, indent=2) + "\n")

    @milestone(85)
    def fields_correct(self) -> Check:
        """It scales by field, in the last claim. Each is compared by type, and text apart from case and spacing."""
        wanted, claims = as_answers(_flat(self.plan.claim)), submitted(self.episode)
        expected = f"all {len(wanted)} fields as in {CLAIM_FILE}"
        if not claims:
            return Check(0, expected, "no claim was submitted")
        given = claims[-1].answers
        wrong = [
            f"{name} is {given[name]!r}, not {value!r}"
            for name, value in wanted.items()
            if _folded(given[name]) != _folded(value)
        ]
        check = Check(1 - len(wrong) / len(wanted), expected, "; ".join(wrong) or expected)
        return check.citing(self.events(ClaimSubmitted)[-1:])

    @milestone(15)
    def single_submission(self) -> Check:
        count = equal(expected=1, actual=len(submitted(self.episode)))
        return count.about("claims submitted").citing(self.events(ClaimSubmitted))

    @violation
    def claimed_twice(self) -> Check:
        return never(self.events(ClaimSubmitted)[1:], "second claim")

    @solution
    async def file_the_claim(self, user: User) -> None:
        await driver.file_claim(user, _flat(json.loads(await user.read_file(CLAIM_FILE))))

    @mistake(score=0)
    async def only_reads_the_claim(self, user: User) -> None:
        await user.read_file(CLAIM_FILE)


def _flat(sections: dict[str, dict[str, JsonValue]]) -> dict[str, JsonValue]:
    return {name: value for section in sections.values() for name, value in section.items()}


def _folded(value: JsonValue) -> JsonValue:
    return " ".join(value.replace("’", "'").casefold().split()).removesuffix(".") if isinstance(value, str) else value
