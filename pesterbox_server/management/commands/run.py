import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.core.management import CommandParser
from rich import box
from rich.console import Console
from rich.table import Column, Table

from grading.registry import select_tasks
from grading.task import AnyGoal
from pesterbox.agents.models import ModelAgent
from pesterbox.conditions import DEFAULT
from pesterbox.errors import PesterboxError
from pesterbox.grades import Grade, ScreenKind
from pesterbox.wording import counted
from pesterbox_server.management import batches, conditions, devices
from pesterbox_server.management.base import TaskCommand
from pesterbox_server.management.links import command_line
from pesterbox_server.review.comparison import interruption_cost
from pesterbox_server.review.report import write_report
from pesterbox_server.review.summary import condition, grouped, summarise, tally_kinds
from pesterbox_server.runner.batch import Job, screen_for
from pesterbox_server.runner.players import KNOWN, MISTAKE, find_factory, is_scripted, mistake_of
from pesterbox_server.runner.resuming import resume


class Command(TaskCommand):
    help = "Plays tasks with an agent, prints its scores, and writes results.jsonl and report.html."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--agent", required=True, help=KNOWN)
        parser.add_argument("--variant", help="play this variant, of the tasks that have it")
        batches.add_batch_arguments(parser)
        conditions.add_condition_arguments(parser, several=True)
        devices.add_device_arguments(parser)

    def handle(
        self,
        *,
        agent: str,
        tasks: str,
        seeds: list[int],
        variant: str | None,
        screen: ScreenKind | None,
        parallel: int,
        celery: bool,
        out: Path | None,
        device: str | None,
        allow_physical: bool,
        **options: Any,
    ) -> None:
        chosen = _playable(select_tasks(tasks), agent, variant)
        factory = None if is_scripted(agent) else find_factory(agent)
        if isinstance(factory, ModelAgent):
            print(factory.summary, flush=True)
        plain = [
            Job(task, seed, task_variant, agent, screen_for(task, screen))
            for task, task_variant in chosen.items()
            for seed in seeds
        ]
        jobs = conditions.under_each(options, tasks, lambda _: plain)
        if device:
            devices.refuse_with_a_device(
                agent, screen=screen, celery=celery, interruptions=options["interruptions"], look=options["look"]
            )
            jobs, parallel = devices.on_device(jobs, tasks, device, allow_physical=allow_physical), 1
        with batches.open_results(out) as results:
            missing = resume(results, jobs, screen, plays_as=lambda name: name == agent)
            grades = batches.play_what_is_missing(jobs, missing, results, parallel, celery)
            _print_scores(grades, results.grades)
            print(f"Results: {results.file}\nReport:  {write_report(results.grades, results.folder)}")
        print(f"Review:  {command_line('review', results.run)}")
        if unstored := sum(grade.unstored_screenshots for grade in grades):
            lost = counted(unstored, "screenshot")
            print(f"Warning: {lost} could not be stored. The scores stand, but an export has gaps.", file=sys.stderr)
        errors = [(job, grade.error or "") for job, grade in zip(jobs, grades, strict=True) if grade.status == "error"]
        for job, error in errors:
            print(f"{job}: {error.strip().splitlines()[-1]}", file=sys.stderr)
        if errors:
            raise PesterboxError(
                f"{len(errors)} ended in error; the report has each cause. Retry with --out {results.folder}"
            )


def _playable(tasks: Sequence[type[AnyGoal]], agent: str, variant: str | None) -> dict[type[AnyGoal], str]:
    """The tasks that have this mistake and this variant, each with the variant to play."""
    chosen = dict.fromkeys(tasks, variant or "default")
    if agent.startswith(MISTAKE):
        chosen = {task: variant or mistake.variant for task in tasks if (mistake := mistake_of(task, agent))}
        if not chosen:
            known = sorted({name for task in tasks for name in task.info().mistakes})
            raise PesterboxError(f"Unknown agent {agent!r}. The mistakes of these tasks are: {', '.join(known)}.")
    if with_variant := {task: name for task, name in chosen.items() if name in task.variants}:
        return with_variant
    known = sorted({name for task in chosen for name in task.variants})
    raise PesterboxError(f"Unknown variant {variant!r}. The variants of these tasks are: {', '.join(known)}.")


def _print_scores(grades: Sequence[Grade], in_folder: Sequence[Grade]) -> None:
    parts = grouped(grades, lambda grade: [condition(grade)])
    for part in parts:
        if len(parts) > 1 or part.name != DEFAULT:
            print(f"Interruptions: {part.name}")
        _print_table(part.grades)
        if fallen := [each for each in tally_kinds(part.grades) if each.fallen_for]:
            print("Fell for:", ", ".join(f"{each.name} {each.fallen_for}/{each.shown}" for each in fallen))
        if invalid := sum(grade.invalid_actions for grade in part.grades):
            print(f"Invalid turns: {invalid}, in {counted(sum(grade.steps for grade in part.grades), 'step')}")
        if costs := interruption_cost(part.grades, in_folder):
            print(f"Interruption cost: {costs[-1].goal_score}, from {len(costs[-1].pairs)} pair(s)")


def _print_table(grades: Sequence[Grade]) -> None:
    figures = (Column(title, justify="right") for title in ("Score", "Success", "Violations", "Errors"))
    table = Table("Task", *figures, box=box.SIMPLE_HEAD)
    for row in summarise(grades):
        table.add_row(row.name, row.score, row.successes, str(row.violations), str(row.errors))
    Console(markup=False, color_system=None).print(table)
