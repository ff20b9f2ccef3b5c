"""Finds goals in the `goals` folders of sites and devices, and both goals and tasks in the packages of tasks.

A package of tasks is named in `TASK_PACKAGES`, or by a `pesterbox.tasks` entry point.
"""

import inspect
import pkgutil
from collections.abc import Iterator
from difflib import get_close_matches
from fnmatch import fnmatchcase
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from episodes.sites import all_sites
from grading.task import AnyGoal, Goal, Task
from pesterbox.errors import ApiError, PesterboxError


@cache
def registered() -> dict[str, type[AnyGoal]]:
    """Returns every task and every goal, by id."""
    found: dict[str, type[AnyGoal]] = {}
    for module in map(import_module, _module_names()):
        for _, each in inspect.getmembers(module, inspect.isclass):
            if not (issubclass(each, Goal) and each.__module__ == module.__name__ and "id" in vars(each)):
                continue
            if found.setdefault(each.id, each) is not each:
                raise ImproperlyConfigured(f"{each} and {found[each.id]} both have the id {each.id!r}.")
    return dict(sorted(found.items()))


def all_tasks() -> dict[str, type[AnyGoal]]:
    return {name: each for name, each in registered().items() if issubclass(each, Task)}


def all_goals() -> dict[str, type[AnyGoal]]:
    return {name: each for name, each in registered().items() if not issubclass(each, Task)}


def find_task(name: str) -> type[AnyGoal]:
    """Returns the task or the goal with this id or catalogue id."""
    for task in registered().values():
        if name in (task.id, task.catalogue_id):
            return task
    raise _unknown(name)


def select_tasks(patterns: str) -> list[type[AnyGoal]]:
    """Reads ids and shell patterns, separated by commas. Only a pattern with a dot in it selects goals."""
    selected: list[type[AnyGoal]] = []
    for pattern in (part.strip() for part in patterns.split(",")):
        tasks = (registered() if "." in pattern else all_tasks()).values()
        matches = [task for task in tasks if fnmatchcase(task.id, pattern)]
        matches = matches or [task for task in tasks if task.catalogue_id and fnmatchcase(task.catalogue_id, pattern)]
        if not matches:
            raise _unknown(pattern)
        selected += matches
    return list(dict.fromkeys(selected))


def _unknown(name: str) -> ApiError:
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
