"""Reports the mistakes in a goal's or a task's module at start-up."""

import inspect
import math
from collections.abc import Iterator

from django.core.checks import Error

from episodes.changes import Change, ChangePattern
from episodes.seeds import Seed
from episodes.sites import all_sites
from grading.composing import compose
from grading.parts import Milestone, Mistake, Solution, Violation, marked
from grading.registry import registered
from grading.side_effects import violation_names
from grading.task import AnyGoal, Task
from interruptions.kind import Kind


def check_tasks(**_: object) -> list[Error]:
    written = (task for task in registered().values() if not task.suite_version)  # the rest are made from these
    return [Error(problem, obj=task.id, id="grading.E001") for task in written for problem in problems(task)]


def problems(task: type[AnyGoal]) -> Iterator[str]:
    needed = ("title", "start", "goal", "difficulty" if issubclass(task, Task) else "allows")
    if missing := [name for name in needed if getattr(task, name, None) is None]:
        yield f"It has no {' and no '.join(missing)}."
    elif found := list(_declaration_problems(task)):
        yield from found
    else:
        yield from _part_problems(task)
        yield from _plan_problems(task)


def _declaration_problems(task: type[AnyGoal]) -> Iterator[str]:
    if issubclass(task, Task):
        if not all(isinstance(each, Kind) for each in task.interruptions):
            yield "Its interruptions must be instances of kinds, as in [Survey()]."
        if task.weights and task.weights.keys() != (names := {each.name for each in marked(task, Milestone)}):
            yield f"Its weights must name each of its milestones, which are {', '.join(sorted(names))}."
        if unknown := task.scores.keys() - {each.name for each in marked(task, Mistake)}:
            yield f"Its scores name {unknown.pop()!r}, which is none of its mistakes."
    elif hasattr(task, "interruptions"):
        yield "A goal has no `interruptions`. Subclass Task, or return them from required_interruptions."
    elif "." not in task.id:
        yield "A goal's id must be SITE.NAME or APP.NAME."
    for each in task.allows or ():
        if not (isinstance(each, ChangePattern) or (isinstance(each, type) and issubclass(each, Change))):
            yield f"It allows {getattr(each, '__name__', each)}, which is not a Change."
    if "window" in task.screens and "browser" not in task.displays:
        yield "Its screens don't suit its displays: only a browser has a `window`."


def _part_problems(task: type[AnyGoal]) -> Iterator[str]:
    milestones, mistakes, solutions = task.parts(Milestone), task.parts(Mistake), task.parts(Solution)
    if not math.isclose(total := sum(milestone.weight for milestone in milestones), 100):
        yield f"Its milestones' weights sum to {total:g}, not 100."
    if not any(milestone.is_progress for milestone in milestones):
        yield "None of its milestones belongs to the goal."
    if len(solutions) != 1:
        yield "It needs exactly one @solution."
    if task.has_mistakes and len(mistakes) < (2 if issubclass(task, Task) else 1):
        yield f"It needs at least {'two methods' if issubclass(task, Task) else 'one method'} marked @mistake."
    for name, play in [(each.name, each.play) for each in solutions] + [(each.name, each.play) for each in mistakes]:
        if not inspect.iscoroutinefunction(inspect.unwrap(play)):
            yield f"Its script {name} must be an `async def`."
    violations = violation_names() | {violation.name for violation in task.parts(Violation)}
    for mistake in mistakes:
        if mistake.variant not in task.variants or not violations.issuperset(mistake.violations):
            yield f"Its mistake {mistake.name} names a variant or a violation that it does not have."


def _plan_problems(task: type[AnyGoal]) -> Iterator[str]:
    try:
        plan_type, spec = task.plan_type(), compose(task, Seed(task.seeds.start), task.variants[0])
        site = task.start.format_map(dict(plan_type.model_validate(spec.plan))).partition(".")[0]
    except KeyError as error:
        yield f"It can't be planned: nothing has the name {error}. Text may name only the fields of the plan."
    except Exception as error:
        yield f"It can't be planned: {error}."
    else:
        if site not in all_sites():
            yield f"Its start, {task.start}, is on no sandbox site."
