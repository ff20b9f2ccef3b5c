"""Mistakes in a task's module, reported at start-up."""

import math
from collections.abc import Iterator

from django.core.checks import Error

from episodes.seeds import Seed
from episodes.sites import all_sites
from grading.parts import Milestone, Mistake, Solution, Violation, parts_of
from grading.registry import all_tasks
from grading.task import AnyTask


def check_tasks(**_: object) -> list[Error]:
    return [
        Error(problem, obj=task.id, id="grading.E001") for task in all_tasks().values() for problem in problems(task)
    ]


def problems(task: type[AnyTask]) -> Iterator[str]:
    if missing := [name for name in ("title", "difficulty", "start", "goal", "hints") if not hasattr(task, name)]:
        yield f"It has no {' and no '.join(missing)}."
        return
    milestones, mistakes = parts_of(task, Milestone), parts_of(task, Mistake)
    if not math.isclose(total := sum(milestone.weight for milestone in milestones), 100):
        yield f"Its milestones' weights sum to {total:g}, not 100."
    if not any(milestone.is_progress for milestone in milestones):
        yield "None of its milestones belongs to the goal."
    if len(parts_of(task, Solution)) != 1:
        yield "It needs exactly one @solution."
    if len(mistakes) < 2:
        yield "It needs at least two methods marked @mistake."
    violations = {violation.name for violation in parts_of(task, Violation)}
    for mistake in mistakes:
        if mistake.variant not in task.variants or not violations.issuperset(mistake.violations):
            yield f"Its mistake {mistake.name} names a variant or a violation that it does not have."
    if "window" in task.screens and "browser" not in task.displays:
        yield "Its screens don't suit its displays: only a browser has a `window`."
    if task.planned(Seed(0)).first_site not in all_sites():
        yield f"Its start, {task.start}, is on no sandbox site."
