import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from grading import sampling
from grading.registry import select_tasks
from grading.task import AnyGoal
from pesterbox.agents.models import ModelAgent
from pesterbox.errors import PesterboxError
from pesterbox.grades import ScreenKind
from pesterbox.wording import counted
from pesterbox_server.management import batches, conditions, devices, sites
from pesterbox_server.management.base import TaskCommand, positive
from pesterbox_server.management.links import command_line
from pesterbox_server.management.records import open_records
from pesterbox_server.management.scores import print_findings, print_scores
from pesterbox_server.review.report import Report
from pesterbox_server.runner.batch import Job, screen_for
from pesterbox_server.runner.players import KNOWN, MISTAKE, find_factory, find_player, is_scripted, mistake_of
from pesterbox_server.runner.resuming import resume


class Command(TaskCommand):
    help = "Plays tasks with an agent, prints its scores, and writes results.jsonl and report.html."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--agent", required=True, help=KNOWN)
        parser.add_argument("--variant", help="play this variant, of the tasks that have it (default: both of a pair)")
        parser.add_argument("--max-steps", type=positive, metavar="N", help="(default: the task's own)")
        batches.add_batch_arguments(parser, screens=("window", "headless", "cdp"))
        conditions.add_condition_arguments(parser, several=True)
        devices.add_device_arguments(parser)
        sites.add_site_arguments(parser)
        parser.set_defaults(parallel=None)

    def handle(
        self,
        *,
        agent: str,
        suite: str,
        sample: int | None,
        tasks: str,
        seeds: list[int] | None,
        variant: str | None,
        screen: ScreenKind | None,
        parallel: int | None,
        celery: bool,
        out: Path | None,
        device: str | None,
        allow_physical: bool,
        **options: Any,
    ) -> None:
        screen = conditions.screen_in(options["browser"], screen)
        selection = {"tasks": tasks, "suite": suite, "sample": sample, "variant": variant}
        own_sites = sites.chosen_sites({**options, **selection, "device": device, "celery": celery})
        hooks = sites.chosen_hooks(options) if own_sites else None
        parallel = parallel or (1 if own_sites else batches.PARALLEL)  # episodes on one app share its state
        chosen = _playable(own_sites or select_tasks(tasks, suite), agent, variant)
        seeds = batches.seeds_for(list(chosen), seeds)
        find_player(agent)  # which refuses a wrong name or setting before anything is played
        factory = None if is_scripted(agent) else find_factory(agent)
        if isinstance(factory, ModelAgent):
            print(factory.summary, flush=True)
        plain = [
            Job(task, seed, task_variant, agent, screen_for(task, screen), max_steps=options["max_steps"], hooks=hooks)
            for task in sampling.sample(list(chosen), sample)
            for seed in seeds
            for task_variant in chosen[task]
        ]
        jobs = conditions.under_each(options, tasks, lambda _: plain)
        if is_scripted(agent) and (job := next(filter(_has_a_device_as_a_page, jobs), None)):
            raise PesterboxError(f"{agent} needs a touch screen for {job.task.id}, and on `cdp` a device is a page.")
        if device:
            given = {name: options[name] for name in ("interruptions", "look")}
            is_late = options["timing"] == "late"
            devices.refuse_with_a_device(agent, screen=screen, celery=celery, **given, timing=is_late)
            jobs, parallel = devices.on_device(jobs, tasks, device, allow_physical=allow_physical), 1
        with batches.open_results(out) as results:
            missing = resume(results, jobs, screen, plays_as=lambda name: name == agent)
            grades = batches.play_what_is_missing(jobs, missing, results, parallel, celery)
            print_scores(grades, results.grades)
            report = Report(results.grades, with_database=open_records(results.grades))
            print_findings(report.diagnoses)
            print(f"Results: {results.file}\nReport:  {report.write(results.folder)}")
        print(f"Review:  {command_line('review', results.run)}")
        sites.print_advice(grades)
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


def _has_a_device_as_a_page(job: Job) -> bool:
    return job.screen == "cdp" and bool(job.task.device)


def _playable(tasks: Sequence[type[AnyGoal]], agent: str, variant: str | None) -> dict[type[AnyGoal], list[str]]:
    """Returns the tasks that have this mistake and this variant, each with the variants to play."""
    usual = {task: list(task.variants) if task.pair_kind else ["default"] for task in tasks}
    if agent.startswith(MISTAKE):
        usual = {task: [mistake.variant] for task in tasks if (mistake := mistake_of(task, agent))}
        if not usual:
            known = sorted({name for task in tasks for name in task.info().mistakes})
            listed = f"The mistakes of these tasks are: {', '.join(known)}" if known else "These tasks have no mistakes"
            raise PesterboxError(f"Unknown agent {agent!r}. {listed}.")
    chosen = {task: [variant] if variant else names for task, names in usual.items()}
    if with_variant := {task: names for task, names in chosen.items() if names[0] in task.variants}:
        return with_variant
    known = sorted({name for task in chosen for name in task.variants})
    raise PesterboxError(f"Unknown variant {variant!r}. The variants of these tasks are: {', '.join(known)}.")
