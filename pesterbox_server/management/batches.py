"""This module holds what `run` and `verify` share."""

import asyncio
import os
import sys
from argparse import ArgumentTypeError
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import CommandParser
from django.utils import timezone
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from grading.composing import require_seed
from grading.task import CATALOGUE, AnyGoal
from pesterbox import browser_programs
from pesterbox.errors import PesterboxError
from pesterbox.grades import Grade, ScreenKind
from pesterbox.seeds import parse_seeds
from pesterbox.terminal import escape_output
from pesterbox_server.database import open_database
from pesterbox_server.limits import cores
from pesterbox_server.management.base import positive
from pesterbox_server.management.conditions import add_browser_argument
from pesterbox_server.runner.batch import Job, RunStopped, play_jobs
from pesterbox_server.runner.results import Results
from pesterbox_server.services import require_shared_services

PARALLEL = min(cores(), 8)
Play = Callable[[Sequence[Job], Callable[[Grade], None]], None]


def seed_list(text: str) -> list[int]:
    try:
        return parse_seeds(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def seeds_for(tasks: Sequence[type[AnyGoal]], chosen: list[int] | None) -> list[int]:
    """Returns the chosen seeds, or else the first that the tasks take. Refuses one that a task does not take."""
    seeds = chosen or [max(task.seeds.start for task in tasks)]
    for task in tasks:
        for seed in (min(seeds), max(seeds)):
            require_seed(task, seed)
    return seeds


def add_parallel_argument(parser: CommandParser) -> None:
    parser.add_argument("--parallel", type=positive, default=PARALLEL, help=f"episodes at once (default: {PARALLEL})")


def add_suite_arguments(parser: CommandParser) -> None:
    parser.add_argument("--suite", default=CATALOGUE, help="judgement, errands, train or test (default: %(default)s)")
    parser.add_argument(
        "--sample", type=positive, metavar="N", help="about N entries, spread over the suite; a pair is two"
    )


def add_batch_arguments(parser: CommandParser, screens: Sequence[ScreenKind] = ("window", "headless")) -> None:
    add_suite_arguments(parser)
    parser.add_argument("--tasks", default="*", help="ids and patterns, such as 'popups-0*,popups-11' (default: all)")
    parser.add_argument("--seeds", type=seed_list, help="such as 0-4 or 1,7 (default: 0, or for train 10000)")
    add_parallel_argument(parser)
    parser.add_argument("--celery", action="store_true", help="play on the workers that `pesterbox worker` starts")
    parser.add_argument("--screen", choices=screens, help="for each task that allows it (default: its own)")
    add_browser_argument(parser)
    parser.add_argument("--out", type=Path, help="the folder for the results; give it again to resume")


def open_results(out: Path | None, *, shared: bool = False) -> closing[Results]:
    folder = out or settings.HOME / "runs" / f"{timezone.now():%Y%m%d-%H%M%S}-{os.getpid()}"
    return closing(Results(folder, shared=shared))


def play_what_is_missing(
    jobs: Sequence[Job], missing: Sequence[Job], results: Results, parallel: int, celery: bool
) -> list[Grade]:
    if missing:
        play = _on_workers() if celery else _here(missing, parallel)
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(*columns, console=Console(file=sys.__stderr__), transient=True) as progress:
            escape_output()  # on a terminal, the bar has put streams of its own in place
            bar = progress.add_task("Playing", total=len(jobs), completed=len(jobs) - len(missing))

            def keep(grade: Grade) -> None:
                results.add(grade)
                progress.advance(bar)

            try:
                play(missing, keep)
            except (KeyboardInterrupt, PesterboxError) as error:
                if isinstance(error, RunStopped):
                    keep(error.grade)
                if celery or progress.tasks[0].completed:
                    print(f"Stopped. To resume, add --out {results.folder}", file=sys.stderr)
                raise
    return results.of(jobs)


def _here(jobs: Sequence[Job], parallel: int) -> Play:
    for needs in sorted({(tuple(job.task.displays), job.screen, job.browser) for job in jobs if not job.device}):
        browser_programs.require_for(*needs)
    return lambda jobs, on_grade: asyncio.run(play_jobs(jobs, parallel, on_grade))


def _on_workers() -> Play:
    from pesterbox_server.runner import workers  # Celery is slow to import

    require_shared_services("--celery")
    open_database()
    if not workers.has_workers():
        print("No worker answers yet. The episodes wait for `pesterbox worker`.", file=sys.stderr)
    return workers.play_on_workers
