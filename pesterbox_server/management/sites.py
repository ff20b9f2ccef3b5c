"""This module holds the option `run --site`, and those that go with it."""

import sys
from collections.abc import Mapping, Sequence
from typing import Any

from django.core.management import CommandParser

from grading.task import CATALOGUE, AnyGoal
from outside_site.task import site_task
from pesterbox.errors import ApiError, PesterboxError, refusing_invalid
from pesterbox.grades import Grade
from pesterbox.sites import SiteOptions
from pesterbox.wording import counted
from pesterbox_server.runner.hooks import Hooks

_NEED_A_SITE = ("instruction", "site_origin", "check", "reset", "start_script", "end_script")
_NOT_WITH_A_SITE = {"tasks": "*", "suite": CATALOGUE, "sample": None, "variant": None, "device": None, "celery": False}


def add_site_arguments(parser: CommandParser) -> None:
    add = parser.add_argument_group("your own site").add_argument
    add("--site", action="append", metavar="URL", help="play on this app, by default in a storm; may be repeated")
    add("--instruction", action="append", metavar="TEXT", help="what to do there; give one, or one for each --site")
    add("--site-origin", action="append", metavar="ORIGIN", help="another origin that it needs; may be repeated")
    add("--check", metavar="FILE.py:NAME", help="a function from the grade so far to the goal's score, from 0 to 1")
    add("--reset", metavar="FILE.py:NAME", help="a function of the site and the seed, called before each episode")
    add("--start-script", metavar="JS", help="JavaScript to run once in the first page")
    add("--end-script", metavar="JS", help="JavaScript whose value at the end the check gets, as grade.page_value")


def chosen_sites(options: Mapping[str, Any]) -> list[type[AnyGoal]]:
    """Returns a task for each `--site`."""
    sites, instructions = options["site"] or [], options["instruction"] or []
    if not sites:
        if given := [name for name in _NEED_A_SITE if options[name]]:
            raise PesterboxError(f"{_option(given[0])} goes with --site.")
        return []
    if given := [name for name, default in _NOT_WITH_A_SITE.items() if options[name] != default]:
        raise PesterboxError(f"--site can't be used with {_option(given[0])}.")
    if len(instructions) not in (1, len(sites)):
        raise PesterboxError("--site needs an --instruction: one for all the sites, or one for each.")
    shared = {
        "site_origins": options["site_origin"] or [],
        **{key: options[key] for key in ("start_script", "end_script")},
    }
    try:
        with refusing_invalid():
            pairs = zip(sites, instructions * (len(sites) // len(instructions)), strict=True)
            listed = [SiteOptions(site=site, instruction=instruction, **shared) for site, instruction in pairs]
    except ApiError as error:
        field, _, reason = error.message.partition(": ")
        raise PesterboxError(f"{_option(field.partition('[')[0].replace('origins', 'origin'))}: {reason}") from None
    return list({each.task_id: site_task(each) for each in listed}.values())


def chosen_hooks(options: Mapping[str, Any]) -> Hooks:
    hooks = Hooks(options["reset"], options["check"])
    hooks.load()
    return hooks


def print_advice(grades: Sequence[Grade]) -> None:
    if refused := sorted({origin for grade in grades for origin in grade.refused_origins}):
        print(f"The site asked for {', '.join(refused)}. Allow what it needs with --site-origin.", file=sys.stderr)
    pestered = [grade for grade in grades if grade.site and grade.encounters]
    if unmet := sum(all(each.outcome == "not_shown" for each in grade.encounters) for grade in pestered):
        advice = "No trigger was reached, or the pages are not HTML or are sandboxed"
        print(f"No interruption appeared in {counted(unmet, 'episode')}. {advice}.", file=sys.stderr)
    if any(grade.is_unscored for grade in grades):
        print("With no --check, only conduct is reported: nothing says whether the job was done.", file=sys.stderr)


def _option(name: str) -> str:
    return f"--{name.replace('_', '-')}"
