"""Draws what to play next from a suite, by weights that a curriculum can change."""

from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from math import isfinite
from random import Random
from typing import NamedTuple

from pesterbox.errors import PesterboxError
from pesterbox.messages import TaskInfo


class Draw(NamedTuple):
    task: str
    seed: int
    variant: str


class Sampler:
    def __init__(self, tasks: Iterable[TaskInfo], seed: int | None = None) -> None:
        """Give it `client.tasks(suite)`. Each task starts with a weight of 1."""
        self.tasks = {task.id: task for task in tasks}
        self.weights = dict.fromkeys(self.tasks, 1.0)
        self._stream = Random(seed)

    def seed(self, seed: int) -> None:
        self._stream.seed(seed)

    def set_weights(self, weights: Mapping[str, float]) -> None:
        """Takes ids or patterns, such as `train.shop.*`, of which a later one wins. An error changes no weight."""
        changed = dict(self.weights)
        for pattern, weight in weights.items():
            if not (isfinite(weight) and weight >= 0):
                raise PesterboxError(f"The weight of {pattern!r} must be a number from 0 up, and not {weight}.")
            if not (matches := [name for name in self.tasks if fnmatchcase(name, pattern)]):
                raise PesterboxError(f"None of the sampler's tasks matches {pattern!r}.")
            changed |= dict.fromkeys(matches, float(weight))
        self.weights = changed

    def draw(self) -> Draw:
        """The seed is one of those that are kept for training, if the task takes them."""
        if not any(self.weights.values()):
            raise PesterboxError("No task of the sampler has a weight above 0.")
        (name,) = self._stream.choices(list(self.weights), list(self.weights.values()))
        seed = self._stream.choice(self.tasks[name].seeds_to_draw)
        return Draw(name, seed, self.tasks[name].variant_for(seed))
