"""This module says what changed between two runs: which figures, and which episodes."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from pesterbox.grades import Grade
from pesterbox_server.review.intervals import Estimate, mean_difference
from pesterbox_server.review.summary import condition, kinds_in, lost_in, task_name

Partners = Iterable[tuple[Grade, Grade]]
Names = tuple[str, ...]


@dataclass(frozen=True)
class Change:
    """A change holds one figure, from 0 to 1, as A and B had it in each episode or pair that they share."""

    names: Names
    outcomes: Sequence[tuple[float, float]]

    @property
    def name(self) -> str:
        return ": ".join(self.names)

    @property
    def means(self) -> list[float]:
        return [fmean(side) for side in zip(*self.outcomes, strict=True)]

    @cached_property
    def difference(self) -> Estimate | None:
        return mean_difference([b - a for a, b in self.outcomes])

    @cached_property
    def worse(self) -> int:
        return sum(b < a for a, b in self.outcomes)

    @cached_property
    def better(self) -> int:
        return sum(b > a for a, b in self.outcomes)


def changes(partners: Partners, figures: Callable[[Grade], Mapping[Names, float | None]]) -> list[Change]:
    """Returns a change for each name, over the episodes that have a figure of that name in both runs."""
    outcomes = defaultdict(list)
    for first, second in partners:
        in_b = figures(second)
        for names, a in figures(first).items():
            if a is not None and (b := in_b.get(names)) is not None:
                outcomes[names].append((a, b))
    return [Change(names, outcomes[names]) for names in sorted(outcomes)]


def by_milestone(partners: Partners) -> list[Change]:
    """Compares the share earned. `train` and `test` have many entries for one goal, which count under that goal."""

    def earned(grade: Grade) -> dict[Names, float]:
        task = grade.goal if grade.goal and grade.suite_version and not grade.pair else task_name(grade)
        return {(task, each.name): each.earned for each in grade.milestones}

    return changes(partners, earned)


def by_interruption(partners: Partners) -> list[Change]:
    """Compares the share handled, in the episodes where both agents were shown that kind."""

    def handled(grade: Grade) -> dict[Names, float]:
        kinds = kinds_in(grade)
        shown = [each for each in grade.encounters if each.name in kinds and each.outcome != "not_shown"]
        return {(each.name,): float(each.outcome == "handled") for each in shown}

    return changes(partners, handled)


def by_condition(partners: Partners) -> list[Change]:
    """Compares success under each set of conditions, if the runs share more than one."""
    found = changes(partners, lambda grade: {(condition(grade),): grade.success})
    return found if len(found) > 1 else []


@dataclass(frozen=True)
class Flip:
    """A flip is an episode that succeeded in one run and failed in the other."""

    a: Grade
    b: Grade

    @property
    def lost(self) -> list[str]:
        return lost_in(self.b if self.a.success else self.a)


def flips(partners: Partners, *, to_success: bool) -> list[Flip]:
    found = [Flip(a, b) for a, b in partners if a.success != b.success == to_success]
    return sorted(found, key=lambda flip: (task_name(flip.a), flip.a.seed))
