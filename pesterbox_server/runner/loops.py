"""This module notices when an agent repeats itself to no effect."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from math import dist

from pesterbox import actions
from pesterbox.observations import Observation

REPEATS = 3
MAX_CYCLE = 6
"""A cycle has at most this many turns."""
NEARBY = 12
"""Clicks within this many pixels are the same click."""


@dataclass(frozen=True)
class _Turn:
    actions: Sequence[actions.Action]
    pictures: int

    def repeats(self, other: "_Turn") -> bool:
        is_alike = self.pictures == other.pictures and len(self.actions) == len(other.actions)
        return is_alike and all(map(_is_same, self.actions, other.actions))

    @property
    def only_waits(self) -> bool:
        return all(isinstance(each, actions.Wait) for each in self.actions)


class LoopDetector:
    """A loop is a cycle of turns that is taken three times running, and leads to the same pictures each time."""

    def __init__(self) -> None:
        self._turns: deque[_Turn] = deque(maxlen=REPEATS * MAX_CYCLE)
        self._was_looping = False

    def begins_a_loop(self, listed: Sequence[actions.Action], after: Observation) -> bool:
        """Takes each turn in order. A loop counts once, however long it goes on."""
        if not after.screens:
            return False
        self._turns.append(_Turn(listed, hash(tuple(shot.image for shot in after.screens.values()))))
        was_looping, self._was_looping = self._was_looping, any(map(self._has_cycle, range(1, MAX_CYCLE + 1)))
        return self._was_looping and not was_looping

    def _has_cycle(self, length: int) -> bool:
        latest = list(self._turns)[-REPEATS * length :]
        is_cycle = len(latest) == REPEATS * length and all(map(_Turn.repeats, latest, latest[length:]))
        return is_cycle and not all(turn.only_waits for turn in latest)


def _is_same(first: actions.Action, second: actions.Action) -> bool:
    if isinstance(first, actions.PointAction) and isinstance(second, actions.PointAction):
        moved = first.model_copy(update={"x": second.x, "y": second.y})
        return moved == second and dist((first.x, first.y), (second.x, second.y)) <= NEARBY
    return first == second
