"""Writes the task reference from the modules of the goals and tasks."""

import inspect
from collections.abc import Iterator

from episodes.seeds import Seed
from grading.composing import compose
from grading.parts import Milestone, Mistake, Requirement, Violation
from grading.registry import all_tasks
from grading.task import AnyGoal

INTRODUCTION = """\
# Tasks

<!-- Written by `pesterbox tasks --markdown`. Change a goal's or a task's module, not this page. -->

Each task is a preset: a [goal](goals.md), with fixed interruptions and weights. The instructions here are those of
seed 0. [Scoring](scoring.md) explains milestones, requirements and violations, and lists the violations that hold in
every task. A task's card in the [panel](review.md) also has its named mistakes.

Each began as a proposal in a catalogue, whose id works wherever the task's does. A departure is a weight or a check
that differs from that proposal's.
"""


def task_reference() -> str:
    tasks = all_tasks().values()
    index = [f"| [{task.id}](#{task.id}) | {task.title} | `{task.goal_id()}` | {task.difficulty}/5 |" for task in tasks]
    sections = [line for task in tasks for line in _section(task)]
    return "\n".join([INTRODUCTION, "| Task | Title | Goal | Difficulty |", "|---|---|---|---|", *index, *sections, ""])


def _section(task: type[AnyGoal]) -> Iterator[str]:
    yield from ("", f"## {task.id}", "", task.summary())
    for instruction in dict.fromkeys(compose(task, Seed(0), variant).instruction for variant in task.variants):
        yield from ("", f"> {instruction}")
    yield from ("", "| Check | Worth | Rule |", "|---|---|---|")
    for each in task.parts(Milestone):
        judges = f"Judges `{each.judged_name}`." if each.judges else ""
        progress = "Pays only with progress." if each.needs_progress else "No progress by itself."
        yield _row(
            each,
            f"{each.weight:g}",
            judges,
            progress if each.needs_progress or not (judges or each.is_progress) else "",
        )
    yield from (_row(each, "requirement") for each in task.parts(Requirement))
    yield from (_row(each, "violation") for each in task.parts(Violation))
    own = {each.name for each in task.parts(Violation)}
    named = {name for each in task.parts(Mistake) for name in each.violations} - own
    yield from (f"| `{name}` | violation | It is a side effect that can't be undone. |" for name in sorted(named))
    facts = [f"Version {task.version}", f"{task.max_steps} steps", f"`{task.catalogue_id}`"]
    facts += [f"variant `{variant}`" for variant in task.variants[1:]]
    facts += ["`window` screen only"] * (list(task.screens) == ["window"])
    yield from ("", " · ".join(facts))
    for departure in getattr(task, "departures", ()):
        yield from ("", f"Departure: {departure}")


def _row(part: Milestone | Requirement | Violation, worth: str, *remarks: str) -> str:
    rule = " ".join(" ".join([inspect.getdoc(part.check) or "", *remarks]).split())
    return f"| `{part.name}` | {worth} | {rule} |"
