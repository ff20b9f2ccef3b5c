"""This module turns grades into trials. A trial passes or fails, and has a value for each factor that applies to it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from interruptions.kind import all_kinds
from interruptions.looks import looks_of
from interruptions.looks.design import Design
from pesterbox.grades import Encounter, Grade

KIND, TASK = "kind", "task"
OF_ONE_SUBJECT = {"look", "case"}
"""A value of these means something only within one kind or task."""
OF_THE_EPISODE = {"language", "window", "timing", "browser", "platform", "case"}
GENERATED = "generated"


@dataclass(frozen=True, eq=False)
class Trial:
    grade: Grade
    encounter: Encounter | None
    """If there is none, the trial is the episode's job."""
    failed: bool
    values: dict[str, str]


def encounter_trials(grades: Iterable[Grade]) -> list[Trial]:
    """Returns a trial for each interruption that was shown."""
    return [
        Trial(grade, each, each.mishandled, _encounter_values(grade, each))
        for grade in grades
        for each in grade.encounters
        if each.outcome != "not_shown"
    ]


def job_trials(grades: Iterable[Grade]) -> list[Trial]:
    """Returns a trial for each episode that has a score, unless it was lost to an interruption."""
    return [
        Trial(grade, None, not grade.success, {TASK: grade.task, "platform": grade.platform, **_conditions(grade)})
        for grade in grades
        if grade.score is not None and not any(each.mishandled for each in grade.encounters)
    ]


def _encounter_values(grade: Grade, encounter: Encounter) -> dict[str, str]:
    values = {KIND: encounter.name, **look_values(encounter.name, encounter.look), **_conditions(grade)}
    if (kind := all_kinds().get(encounter.name)) and not kind.is_translated:
        del values["language"]
    if encounter.added:
        values.pop("case", None)
    return values


def _conditions(grade: Grade) -> dict[str, str]:
    on_the_web = {"window": grade.window, "browser": grade.browser} if grade.platform == "web" else {}
    case = {"case": grade.case} if grade.case else {}
    return {"language": grade.language, "timing": grade.timing, **on_the_web, **case}


@lru_cache(1024)
def look_values(kind_name: str, look: str | None) -> dict[str, str]:
    """Returns a generated look's parts, or a written look's id and container. The kind may be one that has gone."""
    if not look:
        return {}
    kind = all_kinds().get(kind_name)
    if written := kind and looks_of(kind).get(look):
        return {"look": look, **({"container": written.container} if written.container else {})}
    if len(parts := look.split("_")) == len(Design._fields):
        return {"look": GENERATED, **Design(*parts)._asdict()}
    return {"look": look}
