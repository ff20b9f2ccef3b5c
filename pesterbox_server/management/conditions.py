"""This module holds the options that choose the conditions of an episode."""

import sys
from argparse import ArgumentTypeError
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, get_args

from django.core.management import CommandParser

from episodes.seeds import Seed
from grading.composing import compose, require_known
from grading.task import AnyGoal
from pesterbox.conditions import (
    DEFAULT,
    DEFAULT_BROWSER,
    DEFAULT_LANGUAGE,
    DEFAULT_WINDOW,
    BrowserName,
    Conditions,
    Language,
    Timing,
    WindowSize,
    spell_looks,
    tidy,
)
from pesterbox.errors import ApiError, PesterboxError, refusing_invalid
from pesterbox.grades import ScreenKind
from pesterbox_server.runner.batch import Job
from pesterbox_server.runner.lifecycle import require_screen_suits

_HELP = "none for the control twin, storm, or kinds to add, such as +chat,+survey@before_commit (default: its own)"


def add_condition_arguments(parser: CommandParser, *, several: bool) -> None:
    repeatable = "; may be repeated"
    parser.add_argument("--interruptions", type=_setting, action="append", help=_HELP + repeatable * several)
    parser.add_argument("--unhinted", action="store_true", help="give standing preferences, and announce no traps")
    parser.add_argument(
        "--look",
        type=_look,
        action="append",
        metavar="KIND=ID",
        help=f"such as chat=greeter (default: by seed){repeatable}",
    )
    parser.add_argument(
        "--timing",
        choices=get_args(Timing),
        default="normal",
        help="with late, an interruption arrives after the screenshot and takes the next click (default: %(default)s)",
    )
    own = "(default: the task's own, which is usually {})".format
    parser.add_argument("--language", choices=get_args(Language), help=f"of the interruptions {own(DEFAULT_LANGUAGE)}")
    parser.add_argument("--window", choices=get_args(WindowSize), help=f"the browser's size {own(DEFAULT_WINDOW)}")


def add_browser_argument(parser: CommandParser) -> None:
    parser.add_argument(
        "--browser",
        choices=get_args(BrowserName),
        default=DEFAULT_BROWSER,
        help="firefox and webkit play web tasks, on the headless screen (default: %(default)s)",
    )


def screen_in(browser: BrowserName, screen: ScreenKind | None) -> ScreenKind | None:
    """Returns the screen that `--browser` and `--screen` ask for together."""
    try:
        require_screen_suits(browser, screen)
    except ApiError as error:
        raise PesterboxError(f"--{error.message}") from None
    return screen if browser == DEFAULT_BROWSER else "headless"


def add_episode_arguments(parser: CommandParser) -> None:
    """Adds all that chooses one episode."""
    parser.add_argument("task")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--variant", default="default", help="for a pair, one of its two cases")
    add_condition_arguments(parser, several=False)


def chosen(options: Mapping[str, Any]) -> list[Conditions]:
    """Returns the conditions that the options ask for, one for each `--interruptions`."""
    looks = dict(options["look"] or ())
    if twice := [kind for kind, look in options["look"] or () if looks[kind] != look]:
        raise PesterboxError(f"--look gives {twice[0]} two looks. Play each in a run of its own.")
    with refusing_invalid():
        settings = dict.fromkeys(options["interruptions"] or [DEFAULT])
        shared = {name: options[name] for name in ("unhinted", "timing", "language", "window")}
        shared["browser"] = options.get("browser", DEFAULT_BROWSER)
        return [Conditions(interruptions=each, looks=looks, **shared) for each in settings]


def under_each(
    options: Mapping[str, Any], patterns: str, jobs_under: Callable[[Conditions], Sequence[Job]]
) -> list[Job]:
    """Returns the jobs that the conditions allow. A task that a wildcard chose may be left out, but not a named one."""
    named = {part.strip() for part in patterns.split(",")}
    kept: list[Job] = []
    for conditions in chosen(options):
        jobs = jobs_under(conditions)
        reasons = {each: _refusal(*each, conditions) for each in {(job.task, job.variant) for job in jobs}}
        if len({job.task for job in jobs}) > 1:
            require_known(conditions)
        refused = {job: reason for job in jobs if (reason := reasons[job.task, job.variant])}
        allowed = [job for job in jobs if job not in refused]
        playable = {job.task for job in allowed}
        for job, reason in refused.items():
            if not allowed or (job.task not in playable and named & {job.task.id, job.task.catalogue_id}):
                raise PesterboxError(reason)
        if names := dict.fromkeys(job.task_name for job in refused):
            print(f"Left out, since they don't allow {_as_options(conditions)}: {', '.join(names)}", file=sys.stderr)
        kept += [replace(job, **conditions.model_dump()) for job in allowed]
    return kept


def _refusal(task: type[AnyGoal], variant: str, conditions: Conditions) -> str | None:
    try:
        compose(task, Seed(task.seeds.start), variant, conditions)
    except ApiError as error:
        return "--" + error.message.replace("looks:", "look:", 1)
    return None


def _as_options(conditions: Conditions) -> str:
    options = " --look ".join([f"--interruptions {conditions.interruptions}", *spell_looks(conditions.looks)])
    others = conditions.model_dump(exclude_defaults=True, include={"timing", "language", "window", "browser"})
    return " ".join([options, *(f"--{name} {value}" for name, value in others.items())])


def _setting(text: str) -> str:
    try:
        return tidy(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def _look(text: str) -> tuple[str, str]:
    kind, _, look = (part.strip() for part in text.partition("="))
    if not (kind and look):
        raise ArgumentTypeError(f"{text!r} is not a kind and a look, such as chat=greeter")
    return kind, look
