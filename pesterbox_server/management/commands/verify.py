from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from grading.registry import select_tasks
from pesterbox.conditions import DEFAULT, Conditions
from pesterbox.errors import PesterboxError
from pesterbox.grades import ScreenKind
from pesterbox.wording import counted
from pesterbox_server.management import batches, conditions
from pesterbox_server.management.base import TaskCommand
from pesterbox_server.runner.batch import Job, screen_for
from pesterbox_server.runner.players import IDLE, is_scripted
from pesterbox_server.runner.resuming import resume
from pesterbox_server.runner.verification import never_lost, never_reached, surprise, verification_jobs


class Command(TaskCommand):
    help = "Plays the reference on every seed, and idle and each named mistake on the first two."

    def add_arguments(self, parser: CommandParser) -> None:
        batches.add_batch_arguments(parser)
        conditions.add_condition_arguments(parser, several=True)

    def handle(
        self,
        *,
        tasks: str,
        seeds: list[int],
        screen: ScreenKind | None,
        parallel: int,
        celery: bool,
        out: Path | None,
        **options: Any,
    ) -> None:
        def jobs_under(chosen: Conditions) -> list[Job]:
            return [
                job
                for task in select_tasks(tasks)
                for job in verification_jobs(task, seeds, screen_for(task, screen), mistakes=_is_usual(chosen))
            ]

        jobs = conditions.under_each(options, tasks, jobs_under)
        as_they_come = dict.fromkeys(job.task for job in jobs if _is_usual(job))
        with batches.open_results(out) as results:
            missing = resume(results, jobs, screen, plays_as=lambda name: name == IDLE or is_scripted(name))
            grades = batches.play_what_is_missing(jobs, missing, results, parallel, celery)
        problems = [
            f"{job}: {found}" for job, grade in zip(jobs, grades, strict=True) if (found := surprise(job, grade))
        ]
        for task in as_they_come:
            problems += [f"{task.id}: no mistake loses {name}" for name in never_lost(task, grades)]
            problems += [f"{task.id}: the reference never reaches {name}" for name in never_reached(task, grades)]
        print(*problems, f"Results: {results.file}", sep="\n")
        if problems:
            raise PesterboxError(f"Verification failed: {counted(len(problems), 'problem')} in {len(jobs)} episodes.")
        tasks = counted(len({job.task for job in jobs}), "task")
        print(f"All {len(jobs)} episodes of {tasks} scored what they declare.")


def _is_usual(played: Conditions | Job) -> bool:
    """Mistakes declare their scores only for the task's own interruptions and seeded looks."""
    return played.interruptions == DEFAULT and not played.looks
