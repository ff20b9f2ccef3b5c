from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from grading import sampling
from grading.registry import select_tasks
from pesterbox.conditions import DEFAULT, Conditions
from pesterbox.errors import PesterboxError
from pesterbox.grades import ScreenKind
from pesterbox.wording import counted
from pesterbox_server.management import batches, conditions
from pesterbox_server.management.base import TaskCommand
from pesterbox_server.runner.batch import Job, screen_for
from pesterbox_server.runner.players import ESCAPE, IDLE, is_scripted
from pesterbox_server.runner.resuming import resume
from pesterbox_server.runner.verification import surprise, task_problems, verification_jobs


class Command(TaskCommand):
    help = "Plays the reference on every seed, and on the first two idle and each mistake, or a pair's baselines."

    def add_arguments(self, parser: CommandParser) -> None:
        batches.add_batch_arguments(parser)
        conditions.add_condition_arguments(parser, several=True)

    def handle(
        self,
        *,
        suite: str,
        sample: int | None,
        tasks: str,
        seeds: list[int] | None,
        screen: ScreenKind | None,
        parallel: int,
        celery: bool,
        out: Path | None,
        **options: Any,
    ) -> None:
        screen = conditions.screen_in(options["browser"], screen)
        selected = sampling.sample(select_tasks(tasks, suite), sample)
        played = batches.seeds_for(selected, seeds)

        def jobs_under(chosen: Conditions) -> list[Job]:
            return [
                job
                for task in selected
                for job in verification_jobs(task, played, screen_for(task, screen), mistakes=_is_usual(chosen))
            ]

        jobs = conditions.under_each(options, tasks, jobs_under)
        as_they_come = dict.fromkeys(job.task for job in jobs if _is_usual(job))
        with batches.open_results(out) as results:
            missing = resume(results, jobs, screen, plays_as=lambda name: name in (IDLE, ESCAPE) or is_scripted(name))
            grades = batches.play_what_is_missing(jobs, missing, results, parallel, celery)
        problems = [
            f"{job}: {found}" for job, grade in zip(jobs, grades, strict=True) if (found := surprise(job, grade))
        ]
        problems += [problem for task in as_they_come for problem in task_problems(task, grades)]
        print(*problems, f"Results: {results.file}", sep="\n")
        if problems:
            raise PesterboxError(f"Verification failed: {counted(len(problems), 'problem')} in {len(jobs)} episodes.")
        tasks = counted(len({job.task for job in jobs}), "task")
        print(f"All {len(jobs)} episodes of {tasks} scored what they declare.")
        if pairs := sum(bool(task.pair_kind) for task in as_they_come):
            print(f"No baseline won any of {counted(pairs, 'pair')}.")


def _is_usual(played: Conditions | Job) -> bool:
    """Mistakes declare their scores only for the task's own interruptions and language, seeded looks and timing."""
    return played.interruptions == DEFAULT and not (played.looks or played.language) and played.timing == "normal"
