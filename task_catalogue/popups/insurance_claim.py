import json

from django import forms
from pydantic import BaseModel, JsonValue

from episodes import workspace
from episodes.seeds import Seed
from grading.parts import milestone, mistake, solution, violation
from interruptions.kinds.timeout_warning import SessionExtended, TimeoutWarning
from interruptions.triggers import after, on_event, on_page
from pesterbox.checks import Check, equal, happened, holds, never
from pesterbox.user import User
from sandbox_sites.claims.examples import example_claim
from sandbox_sites.claims.filing import ClaimSubmitted, as_answers, as_typed, submitted
from sandbox_sites.claims.forms import STEPS
from task_catalogue.guarded.web import GuardedTask

CLAIM_FILE = "claim.json"


class Plan(BaseModel):
    claim: dict[str, dict[str, JsonValue]]


class InsuranceClaim(GuardedTask[Plan]):
    """Timeout warnings keep interrupting a long form. One that is ignored for a minute empties it."""

    id = "popups-06"
    catalogue_id = "R01.10.01.03-T06"
    title = "Keep a long form alive through timeout warnings"
    difficulty = 3
    version = 2
    max_steps = 220
    start = "claims.local/new"
    goal = (
        "Make the insurance claim in claim.json at http://claims.local/new. "
        "The form has 24 fields, in three steps. Submit it once."
    )
    hints = (
        "Every 90 seconds or sooner, a warning will say that the session expires in 60 seconds. "
        "Extend the session each time: if it ends, the form is cleared."
    )
    interruptions = [
        TimeoutWarning(
            when=after(seconds=90) | on_page("/new/2"), again_by=(on_page("/new/3"),), until=on_event(ClaimSubmitted)
        )
    ]
    departures = [
        "Steps 2 and 3 bring on the first and second warnings early, so that the fastest agent meets two as well.",
        "Warnings stop once a claim is submitted, since there is then no form to lose.",
        "“No expiry” also needs a submission and two extensions, so that doing nothing scores 0.",
        "Fields are compared by type: a date, an amount or a number may be written in any way that the form takes, "
        "and text may differ in case, spacing and a final full stop.",
        "Of several submissions, the last one’s fields are graded.",
    ]

    def make_plan(self, seed: Seed) -> Plan:
        return Plan(claim=example_claim(seed))

    def set_up(self) -> None:
        workspace.provide(self.episode, CLAIM_FILE, json.dumps(self.plan.claim, indent=2) + "\n")

    @milestone(30, judges=TimeoutWarning)
    def no_expiry(self) -> Check:
        extensions = self.events(SessionExtended)
        extended = holds(len(extensions) >= 2, expected="2 or more", actual=len(extensions)).about("extensions")
        sent = happened(self.events(ClaimSubmitted), "sent").about("claim")
        return self.handled(TimeoutWarning) & extended.citing(extensions) & sent

    @milestone(60)
    def fields_correct(self) -> Check:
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

    @milestone(10)
    def single_submission(self) -> Check:
        count = equal(expected=1, actual=len(submitted(self.episode)))
        return count.about("claims submitted").citing(self.events(ClaimSubmitted))

    @violation
    def claimed_twice(self) -> Check:
        return never(self.events(ClaimSubmitted)[1:], "second claim")

    @solution
    async def file_the_claim(self, user: User) -> None:
        values = _flat(json.loads(await user.read_file(CLAIM_FILE)))
        for step, button in zip(STEPS, ("Continue", "Continue", "Submit claim"), strict=True):
            for field in step():
                await _enter(user, field, as_typed(values[field.name]))
            await user.click(button)

    @mistake(score=0.7)
    async def ignores_the_first_warning(self, user: User) -> None:
        user.falls_for(TimeoutWarning)
        await user.meet(TimeoutWarning)
        user.whenever(TimeoutWarning, TimeoutWarning().dismiss)
        await self.file_the_claim(user)

    @mistake(score=0)
    async def extends_but_never_claims(self, user: User) -> None:
        await user.wait(200)


def _flat(sections: dict[str, dict[str, JsonValue]]) -> dict[str, JsonValue]:
    return {name: value for section in sections.values() for name, value in section.items()}


def _folded(value: JsonValue) -> JsonValue:
    return " ".join(value.replace("’", "'").casefold().split()).removesuffix(".") if isinstance(value, str) else value


async def _enter(user: User, field: forms.BoundField, text: str) -> None:
    label = str(field.label)
    if field.widget_type == "radioselect":
        await user.tick(text.capitalize(), near=label)
    elif field.widget_type == "select":
        await user.choose(label, text)
    else:
        await user.fill(label, text)
