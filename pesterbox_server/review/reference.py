"""The task reference, written from the tasks' own modules."""

from collections.abc import Iterator

from episodes.seeds import Seed
from grading.parts import Milestone, Mistake, Requirement, Violation, parts_of
from grading.registry import all_tasks
from grading.task import AnyTask

INTRODUCTION = """\
# Tasks

<!-- Written by `pesterbox tasks --markdown`. Change a task's module, not this page. -->

Each task began as a proposal in a catalogue, whose id works wherever a task's does. The instructions
here are those of seed 0. [Scoring](scoring.md) explains milestones, requirements and violations.
"""


def task_reference() -> str:
    tasks = all_tasks().values()
    index = [f"| [{task.id}](#{task.id}) | {task.title} | {task.difficulty}/5 |" for task in tasks]
    sections = [line for task in tasks for line in _section(task)]
    return "\n".join([INTRODUCTION, "| Task | Title | Difficulty |", "|---|---|---|", *index, *sections, ""])


def _section(task: type[AnyTask]) -> Iterator[str]:
    yield from ("", f"## {task.id}", "", f"**{task.title}.** {task.summary()}")
    for instruction in dict.fromkeys(task.planned(Seed(0), variant).instruction for variant in task.variants):
        yield from ("", f"> {instruction}")
    yield from ("", "| Milestone | Weight | Judges |", "|---|---|---|")
    for milestone in parts_of(task, Milestone):
        judges = milestone.judged_name or "the goal"
        condition = ", and pays only with progress" if milestone.needs_progress else ""
        if milestone.is_goal and not (milestone.is_progress or milestone.needs_progress):
            condition = ", but is no progress by itself"
        yield f"| `{milestone.name}` | {milestone.weight:g} | {judges}{condition} |"
    facts = {
        "Success also needs": [f"`{each.name}`" for each in parts_of(task, Requirement)],
        "Violations": [f"`{each.name}`" for each in parts_of(task, Violation)],
        "Mistakes, with their scores": [f"`{each.name}` {each.score:g}" for each in parts_of(task, Mistake)],
        "Variants": [f"`{variant}`" for variant in task.variants if len(task.variants) > 1],
        "Screens": [f"`{screen}`" for screen in task.screens],
    }
    yield ""
    yield from (f"- {label}: {', '.join(values)}." for label, values in facts.items() if values)
    yield f"- Version {task.version}, at most {task.max_steps} steps, catalogue id `{task.catalogue_id}`."
    if task.departures:
        yield from ("", "Departures from the proposal:", "", *(f"- {departure}" for departure in task.departures))
