"""Chooses tasks and seeds as `pesterbox run` does, but from what a server says of its tasks."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from fnmatch import fnmatchcase

from pesterbox.client import Client
from pesterbox.errors import ApiError
from pesterbox.messages import TaskInfo

MAX_SEEDS = 100_000


def select_tasks(client: Client, suite: str, patterns: str) -> list[TaskInfo]:
    """Reads shell patterns for ids, goals or kinds of pair. In the catalogue, one with a dot in it selects goals."""
    listed = client.tasks(suite)
    selected: dict[str, TaskInfo] = {}
    for pattern in map(str.strip, patterns.split(",")):
        among = [*listed, *client.goals()] if suite == "catalogue" and "." in pattern else listed
        readings = (
            [task for task in among if (name := getattr(task, field)) and fnmatchcase(name, pattern)]
            for field in ("id", "catalogue_id", "goal", "pair_kind")
        )
        if not (matches := next(filter(None, readings), None)):
            advice = f"`pesterbox tasks --suite {suite}` lists it"
            raise ApiError.invalid("tasks", f"{pattern!r} names nothing in the suite {suite}; {advice}")
        selected |= {task.id: task for task in matches}
    return list(selected.values())


def spread_sample(tasks: Sequence[TaskInfo], size: int | None) -> list[TaskInfo]:
    """Returns about `size` entries, the same ones as `--sample`. A pair is two entries, and is kept whole."""
    if size is None:
        return list(tasks)
    if not isinstance(size, int) or size < 1:
        raise ApiError.invalid("sample", f"{size!r} is not a whole number above 0")
    entries = sum(len(cases(task)) for task in tasks)
    wanted = min(len(tasks), math.ceil(size * len(tasks) / entries))
    kinds = defaultdict(list)
    for task in tasks:
        kinds[task.pair_kind or task.id].append(task)
    kept: list[TaskInfo] = []
    while len(kept) < wanted:
        left = [kind for kind in kinds.values() if kind]
        count = min(len(left), wanted - len(kept))
        for place in range(count):
            kind = left[(2 * place + 1) * len(left) // (2 * count)]
            taken = Counter(task.goal for task in kept)
            kept.append(min(kind, key=lambda task: taken[task.goal]))
            kind.remove(kept[-1])
    return [task for task in tasks if task in kept]


def select_seeds(tasks: Sequence[TaskInfo], text: str | None) -> list[int]:
    """Reads seeds such as `0-4,7`. With none, returns the first that the tasks take."""
    first, last = max(task.first_seed for task in tasks), min(task.last_seed for task in tasks)
    if text is None:
        return [first]
    seeds: dict[int, None] = {}
    for part in text.split(","):
        match = re.fullmatch(r"\s*([0-9]{1,10})(?:-([0-9]{1,10}))?\s*", part)
        span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
        if not 0 < len(span) <= MAX_SEEDS:
            raise ApiError.invalid("seeds", f"{part!r} is not a seed or a range of up to {MAX_SEEDS}, such as 3 or 0-4")
        if span[0] < first or span[-1] > last:
            raise ApiError.invalid("seeds", f"these tasks take seeds from {first} to {last}, and not {part}")
        seeds |= dict.fromkeys(span)
    return list(seeds)


def cases(task: TaskInfo, variant: str | None = None) -> list[str]:
    """Returns the variants to play: the named one if the task has it, or else the default or both of a pair."""
    if variant is not None:
        return [variant] if variant in task.variants else []
    return task.variants if task.pair_kind else ["default"]
