"""Chooses a small part of a suite that stands for the whole."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from grading.task import AnyGoal


def sample(tasks: Sequence[type[AnyGoal]], size: int | None) -> list[type[AnyGoal]]:
    """Returns about `size` entries, in their order, or all for no size. A pair is two entries, and is kept whole.

    No kind gives a second pair until every kind has given one. Each gives the pair whose goal has been taken least.
    """
    entries = sum(2 if task.pair_kind else 1 for task in tasks)
    if size is None or size >= entries:
        return list(tasks)
    wanted = math.ceil(size * len(tasks) / entries)
    kinds = defaultdict(list)
    for task in tasks:
        kinds[task.pair_kind or task.id].append(task)
    kept: list[type[AnyGoal]] = []
    while len(kept) < wanted:
        left = [kind for kind in kinds.values() if kind]
        count = min(len(left), wanted - len(kept))
        for place in range(count):
            kind = left[(2 * place + 1) * len(left) // (2 * count)]
            taken = Counter(task.goal_id() for task in kept)
            kept.append(min(kind, key=lambda task: taken[task.goal_id()]))
            kind.remove(kept[-1])
    return [task for task in tasks if task in kept]
