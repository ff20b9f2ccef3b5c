"""Chooses the episodes that a harness is to play, as `pesterbox run` does."""

import logging
from typing import NamedTuple

from pesterbox.client import Client
from pesterbox.errors import ApiError, refusing_field
from pesterbox.grades import ScreenKind
from pesterbox.messages import TaskInfo
from pesterbox.seeds import parse_seeds

logger = logging.getLogger(__name__)


class Entry(NamedTuple):
    task: TaskInfo
    seed: int
    variant: str


def entries(
    client: Client,
    suite: str,
    tasks: str,
    seeds: str | None,
    sample: int | None,
    variant: str | None,
    only_on: ScreenKind | None = None,
) -> list[Entry]:
    """Returns an entry for each task, seed and case. With no seeds, it takes the first that the tasks do."""
    if not (chosen := client.tasks(suite, tasks=tasks, sample=sample, variant=variant)):
        raise ApiError.invalid("variant", f"none of these tasks has the variant {variant!r}")
    if left_out := [task.id for task in chosen if only_on and only_on not in task.screens]:
        if len(left_out) == len(chosen):
            raise ApiError.invalid("tasks", f"none of these can be played on the `{only_on}` screen")
        logger.warning("Left out, since the `%s` screen can't play them: %s", only_on, ", ".join(left_out))
        chosen = [task for task in chosen if task.id not in left_out]
    first, last = max(task.first_seed for task in chosen), min(task.last_seed for task in chosen)
    with refusing_field("seeds"):
        numbers = [first] if seeds is None else parse_seeds(seeds)
    if min(numbers) < first or max(numbers) > last:
        raise ApiError.invalid("seeds", f"these tasks take seeds from {first} to {last}, and not {seeds}")
    return [
        Entry(task, seed, case)
        for task in chosen
        for seed in numbers
        for case in ([variant] if variant else task.cases)
    ]
