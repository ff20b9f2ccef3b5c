from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from pydantic_core import to_jsonable_python

from episodes.sdk import Change, Episode, Event, log, logged
from interruptions.kinds.timeout_warning import SessionEnded
from sandbox_sites.claims.forms import STEPS, Step
from sandbox_sites.claims.models import Claim


class StepSaved(Event, name="claims.step_saved"):
    step: int


class ClaimSubmitted(Event, Change, name="claims.submitted"):
    violation = "submitted_a_claim"

    reference: str


def draft(episode: Episode) -> Claim:
    """Returns this session's draft, or else an empty one: the end of a session leaves its draft behind."""
    session = len(logged(episode, SessionEnded, site="claims"))
    return Claim.of(episode).filter(session=session, reference="").first() or Claim(episode=episode, session=session)


def submitted(episode: Episode) -> list[Claim]:
    return list(Claim.of(episode).exclude(reference=""))


def save_step(claim: Claim, step: int, form: Step) -> None:
    claim.typed |= {name: form.data[name] for name in form.fields}
    answers = claim.answers | _as_json(form.cleaned_data)
    # Later steps were checked against the old answers.
    claim.steps_saved = max(claim.steps_saved, step) if answers == claim.answers else step
    claim.answers = answers
    claim.save()
    log(claim.episode, StepSaved(step=step))


def keep_unchecked(claim: Claim, step: int, typed: Mapping[str, Any]) -> None:
    """Keeps what was typed on a step that is left for an earlier one. The step must be sent again."""
    claim.typed |= {name: typed.get(name, "").replace("\0", "") for name in STEPS[step - 1].base_fields}
    claim.steps_saved = min(claim.steps_saved, step - 1)
    claim.save()


def submit(claim: Claim) -> None:
    episode = claim.episode
    claim.reference = f"CL-{episode.seed.number('claims/reference', 400_000, 900_000) + len(submitted(episode))}"
    claim.submitted_on = episode.now.date()
    claim.save()
    log(episode, ClaimSubmitted(reference=claim.reference))


def as_typed(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def as_answers(values: Mapping[str, object]) -> dict[str, Any]:
    """Returns what a claim would hold if exactly these were entered."""
    typed = {name: as_typed(value) for name, value in values.items()}
    forms = [step(typed) for step in STEPS]
    if invalid := [form.errors.as_text() for form in forms if not form.is_valid()]:
        raise ValueError(invalid)
    return {name: value for form in forms for name, value in _as_json(form.cleaned_data).items()}


def _as_json(cleaned: Mapping[str, object]) -> dict[str, Any]:
    return {
        name: f"{value:.2f}" if isinstance(value, Decimal) else to_jsonable_python(value)
        for name, value in cleaned.items()
    }
