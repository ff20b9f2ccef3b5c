"""`--interruptions` and `--unhinted`."""

import sys
from argparse import ArgumentTypeError
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from django.core.management import CommandParser

from episodes.seeds import Seed
from grading.conditions import Conditions, require_known_kinds
from grading.task import AnyTask
from pesterbox.conditions import DEFAULT, tidy
from pesterbox.errors import ApiError, PesterboxError
from pesterbox_server.runner.batch import Job

_HELP = "none for the control twin, storm, or kinds to add, such as +chat,+survey (default: the task's own)"


def add_condition_arguments(parser: CommandParser, *, several: bool) -> None:
    if several:
        parser.add_argument("--interruptions", type=_setting, action="append", help=f"{_HELP}; may be repeated")
    else:
        parser.add_argument("--interruptions", type=_setting, default=DEFAULT, help=_HELP)
    parser.add_argument("--unhinted", action="store_true", help="give standing preferences, and announce no traps")


def under_each(
    settings: Sequence[str] | None, unhinted: bool, patterns: str, jobs_under: Callable[[str], Sequence[Job]]
) -> list[Job]:
    """The jobs that each setting allows. A task that a wildcard brought in may be left out, but not a named one."""
    named = {part.strip() for part in patterns.split(",")}
    kept: list[Job] = []
    for setting in dict.fromkeys(settings or [DEFAULT]):
        jobs = jobs_under(setting)
        if len({job.task for job in jobs}) > 1:
            require_known_kinds(setting)
        refused = {job: reason for job in jobs if (reason := _refusal(job.task, job.variant, setting))}
        allowed = [job for job in jobs if job not in refused]
        playable = {job.task for job in allowed}
        for job, reason in refused.items():
            if not allowed or (job.task not in playable and named & {job.task.id, job.task.catalogue_id}):
                raise PesterboxError(reason)
        if names := dict.fromkeys(job.task_name for job in refused):
            print(f"Left out, since they don't allow --interruptions {setting}: {', '.join(names)}", file=sys.stderr)
        kept += [replace(job, interruptions=setting, unhinted=unhinted) for job in allowed]
    return kept


@cache
def _refusal(task: type[AnyTask], variant: str, setting: str) -> str | None:
    try:
        Conditions.of(task.planned(Seed(0), variant), Seed(0), setting)
    except ApiError as error:
        return f"--{error.message}"
    return None


def _setting(text: str) -> str:
    try:
        return tidy(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None
