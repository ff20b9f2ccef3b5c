"""Finds goals in the `goals` folders of sites and devices, and both goals and tasks in the packages of tasks.

A package of tasks is named in `TASK_PACKAGES`, or by a `pesterbox.tasks` entry point. A module with a function
`derived_tasks` is given all that were found, by id, and returns more tasks that it has made from them.
"""

import inspect
import pkgutil
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from fnmatch import fnmatchcase
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from importlib.util import find_spec
from operator import attrgetter, methodcaller
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.utils.module_loading import import_string

from episodes.models import Episode
from episodes.reading import remembered
from episodes.sites import all_sites
from grading.task import CATALOGUE, AnyGoal, Goal, Task
from pesterbox.errors import ApiError, PesterboxError


@cache
def registered() -> dict[str, type[AnyGoal]]:
    """Returns every task and every goal, by id."""
    found: dict[str, type[AnyGoal]] = {}
    modules = [*map(import_module, _module_names())]
    for module in modules:
        for _, each in inspect.getmembers(module, inspect.isclass):
            if not (issubclass(each, Goal) and each.__module__ == module.__name__ and "id" in vars(each)):
                continue
            if found.setdefault(each.id, each) is not each:
                raise ImproperlyConfigured(f"{each} and {found[each.id]} both have the id {each.id!r}.")
    for derive in filter(None, (vars(module).get("derived_tasks") for module in modules)):
        found |= {each.id: each for each in derive(found)}
    return dict(sorted(found.items()))


def all_suites() -> list[str]:
    return sorted({each.suite for each in registered().values() if each.suite})


def all_tasks(suite: str = CATALOGUE) -> dict[str, type[AnyGoal]]:
    if suite not in (known := all_suites()):
        raise ApiError.invalid("suite", f"there is no suite {suite!r}; choose from {', '.join(known)}")
    return {name: each for name, each in registered().items() if each.suite == suite}


def all_goals() -> dict[str, type[AnyGoal]]:
    return {name: each for name, each in registered().items() if not issubclass(each, Task)}


def task_with_id(name: str) -> type[AnyGoal] | None:
    """Returns the task of a stored episode, unless that no longer exists."""
    return registered().get(name) or import_string(settings.UNLISTED_TASKS)(name)


def find_task(name: str) -> type[AnyGoal]:
    """Returns the task or the goal with this id or catalogue id."""
    if task := task_with_id(name) or next((each for each in registered().values() if each.catalogue_id == name), None):
        return task
    raise _unknown(name)


def select_tasks(patterns: str, suite: str = CATALOGUE) -> list[type[AnyGoal]]:
    """Reads ids and shell patterns, separated by commas."""
    selected: list[type[AnyGoal]] = []
    for pattern in (part.strip() for part in patterns.split(",")):
        if not (matches := next(filter(None, _matches(pattern, suite)), None)):
            raise _unknown(pattern, suite)
        selected += matches
    return list(dict.fromkeys(selected))


def _matches(pattern: str, suite: str) -> Iterator[list[type[AnyGoal]]]:
    """Yields what each reading of the pattern selects, the most likely first."""

    def among(tasks: Iterable[type[AnyGoal]], name: Callable[[type[AnyGoal]], str | None]) -> list[type[AnyGoal]]:
        return [task for task in tasks if (known := name(task)) and fnmatchcase(known, pattern)]

    tasks = all_tasks(suite).values()
    if suite != CATALOGUE:
        yield from (among(tasks, name) for name in (attrgetter("id"), methodcaller("goal_id"), attrgetter("pair_kind")))
        return
    goals = all_goals().values() if "." in pattern else ()  # only a pattern with a dot in it selects goals
    yield among(sorted([*tasks, *goals], key=attrgetter("id")), attrgetter("id"))
    yield among(tasks, attrgetter("catalogue_id"))
    yield among(registered().values(), attrgetter("id"))


def _unknown(name: str, suite: str = CATALOGUE) -> ApiError:
    if suite != CATALOGUE:
        message = f"task: {name!r} names nothing in the suite {suite}; `pesterbox tasks --suite {suite}` lists it"
        return ApiError("unknown_task", message, field="task")
    guess = "".join(f" (did you mean {match}?)" for match in get_close_matches(name, registered(), n=1))
    message = f"task: unknown task {name!r}{guess}; `pesterbox tasks` lists them all, and with --goals the goals"
    return ApiError("unknown_task", message, field="task")


def _module_names() -> Iterator[str]:
    for site in all_sites().values():
        for file in sorted(Path(site.path).rglob("goals/[!_]*.py")):
            yield ".".join([site.name, *file.relative_to(site.path).with_suffix("").parts])
    for name in [*settings.TASK_PACKAGES, *(point.module for point in entry_points(group="pesterbox.tasks"))]:
        if not find_spec(name.partition(".")[0]):
            raise PesterboxError(
                f"There is no module {name!r}. Correct PESTERBOX_TASKS, or add its folder to PYTHONPATH."
            )
        yield name
        yield from (
            each.name for each in pkgutil.walk_packages(getattr(import_module(name), "__path__", []), f"{name}.")
        )


def task_of(episode: Episode) -> AnyGoal:
    return remembered(episode, "task", lambda: find_task(episode.task).of(episode))
