"""This module lists the groups of trials that may hold a weakness. A set of trials is an integer, with a bit each."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import accumulate
from operator import and_, or_

from pesterbox_server.review.diagnosis.trials import OF_ONE_SUBJECT, Trial


@dataclass(frozen=True)
class Split:
    """A split picks the trials in which a factor has one of some `values`, and not one of the `others`."""

    factor: str
    values: tuple[str, ...]
    others: tuple[str, ...]
    members: int
    domain: int
    """These trials have the factor at all."""
    alternatives: int
    """It is one of this many splits that could have been picked in its place."""


@dataclass(frozen=True)
class Group:
    """A group is one kind or task, or all of them, narrowed by up to two splits."""

    subject: str | None
    splits: tuple[Split, ...]
    members: int
    scope: int
    """The members are compared with the rest of these trials."""
    alternatives: int

    @property
    def rest(self) -> int:
        return self.scope & ~self.members

    def narrowed(self, split: Split) -> "Group":
        scope = (self.scope if self.splits else self.members) & split.domain
        members, alternatives = self.members & split.members, self.alternatives * split.alternatives
        return Group(self.subject, (*self.splits, split), members, scope, alternatives)

    def contrast(self, split: Split) -> int:
        """Returns the trials that only this split keeps out of the group."""
        return reduce(and_, (each.members for each in self.splits if each is not split), self.scope & ~split.members)


class Table:
    """A table indexes trials by the values of their factors. One factor, the kind or the task, is their subject."""

    def __init__(self, trials: Sequence[Trial], subject: str) -> None:
        self.trials = trials
        self.everything = (1 << len(trials)) - 1
        self.failures = sum(1 << place for place, trial in enumerate(trials) if trial.failed)
        self.factors: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
        for place, trial in enumerate(trials):
            for factor, value in trial.values.items():
                self.factors[factor][value] |= 1 << place
        self.subjects = self.factors.pop(subject, {})

    def listed(self, trials: int) -> list[Trial]:
        return [trial for trial, bit in zip(self.trials, f"{trials:b}"[::-1], strict=False) if bit == "1"]

    def failure_rate(self, trials: int) -> float:
        return (trials & self.failures).bit_count() / max(trials.bit_count(), 1)

    def gain(self, members: int, among: int) -> float:
        """Returns by how much the log-likelihood rises if the members fail at a rate of their own."""
        return self._fit(members) + self._fit(among & ~members) - self._fit(among)

    def groups(self, among: int) -> Iterator[Group]:
        subjects = {name: trials & among for name, trials in sorted(self.subjects.items()) if trials & among}
        for group in self._narrowings(Group(None, (), among, among, 1)):
            if self._has_several_subjects(group.members):  # or else it is listed under its subject
                yield group
        for name, trials in subjects.items():
            if trials & self.failures:
                yield (whole := Group(name, (), trials, among, len(subjects)))
                yield from self._narrowings(whole)

    def _narrowings(self, whole: Group) -> Iterator[Group]:
        """Yields the groups with one split, and those that narrow the best split of each factor once more."""
        for groups in self._split(whole):
            yield from groups
            for narrower in self._split(max(groups, key=lambda each: self.gain(each.members, whole.members))):
                yield from narrower

    def _split(self, group: Group) -> Iterator[list[Group]]:
        """Yields the splits of each factor: its worst value, its two worst, and so on."""
        barred = {each.factor for each in group.splits} | (set() if group.subject else OF_ONE_SUBJECT)
        present = {
            factor: values
            for factor, trials in self.factors.items()
            if factor not in barred and len(values := [each for each in trials if trials[each] & group.members]) > 1
        }
        for factor, values in present.items():
            trials = self.factors[factor]
            values.sort(key=lambda value: (-self.failure_rate(trials[value] & group.members), value))
            *picks, _ = accumulate((trials[value] for value in values), or_)
            domain, sizes = sum(trials.values()), len(picks)
            yield [
                group.narrowed(
                    Split(
                        factor,
                        tuple(sorted(values[:size])),
                        tuple(sorted(values[size:])),
                        members,
                        domain,
                        len(present) * sizes * math.comb(len(values), size),
                    )
                )
                for size, members in enumerate(picks, 1)
            ]

    def _has_several_subjects(self, members: int) -> bool:
        return all(members & ~trials for trials in self.subjects.values())

    def _fit(self, trials: int) -> float:
        count, failed = trials.bit_count(), (trials & self.failures).bit_count()
        return sum(part * math.log(part / count) for part in (failed, count - failed) if part)
