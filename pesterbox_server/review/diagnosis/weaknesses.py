"""This module picks the few groups of trials whose failures chance does not explain."""

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from statistics import fmean

from pesterbox.grades import Grade
from pesterbox_server.review.diagnosis.groups import Group, Split, Table
from pesterbox_server.review.diagnosis.significance import matched_test, pooled_test
from pesterbox_server.review.diagnosis.trials import KIND, TASK, Trial, encounter_trials, job_trials
from pesterbox_server.review.intervals import Estimate, rate_difference

MAX_WEAKNESSES = 5
MAX_SOUGHT = 8
"""It seeks this many among the interruptions and among the jobs, and keeps those that cost most."""
MAX_TESTED = 30
LEVEL = 0.005
"""All the groups of one form, such as a kind with one split, share this chance of a false finding."""


@dataclass(frozen=True)
class Weakness:
    subject: str | None
    """This is a kind or a task, or None if it is all of them."""
    splits: Sequence[Split]
    inside: Sequence[Trial]
    outside: Sequence[Trial]

    @property
    def is_of_interruptions(self) -> bool:
        return self.inside[0].encounter is not None

    @property
    def failures(self) -> list[Trial]:
        return [each for each in self.inside if each.failed]

    @cached_property
    def difference(self) -> Estimate:
        """This is the share that passed inside, minus that outside."""
        return rate_difference(*([not each.failed for each in side] for side in (self.outside, self.inside)))

    @property
    def cost(self) -> float:
        """This many episodes would be spared the failure, if those inside did as well as those outside."""
        episodes = {id(each.grade) for each in self.failures}
        return len(episodes) * -self.difference.mean / fmean(each.failed for each in self.inside)

    @property
    def aliases(self) -> dict[str, str]:
        """Returns the values of other factors that pick the very same trials, and so may be the cause."""
        named = {KIND, TASK, *(each.factor for each in self.splits)}
        return {
            factor: value
            for factor, value in self.inside[0].values.items()
            if factor not in named
            and all(each.values.get(factor) == value for each in self.inside)
            and all(each.values.get(factor, value) != value for each in self.outside)
        }


def find_weaknesses(grades: Iterable[Grade]) -> list[Weakness]:
    """Returns one agent's weaknesses, the costliest first."""
    ordered = sorted(grades, key=lambda grade: (grade.task, grade.variant, grade.seed))
    tables = Table(encounter_trials(ordered), KIND), Table(job_trials(ordered), TASK)
    found = [weakness for table in tables for weakness in islice(_search(table), MAX_SOUGHT)]
    return heapq.nlargest(MAX_WEAKNESSES, found, key=lambda each: each.cost)


def _search(table: Table) -> Iterator[Weakness]:
    """Takes the group that explains the failures best, sets its trials aside, and looks again."""
    left = table.everything
    while group := next((each for each in _likeliest(table, left) if _is_supported(table, each, left)), None):
        yield _weakness(table, group)
        left &= ~group.members


def _likeliest(table: Table, among: int) -> list[Group]:
    """A group must gain more than the log of its alternatives, so that a narrower one has to earn its place."""
    merits = (
        (table.gain(group.members, among) - math.log(group.alternatives), group)
        for group in table.groups(among)
        if group.rest and table.failure_rate(group.members) > table.failure_rate(group.rest)
    )
    return [group for merit, group in heapq.nlargest(MAX_TESTED, merits, key=lambda each: each[0]) if merit > 0]


def _is_supported(table: Table, group: Group, among: int) -> bool:
    """The group must stand out among all the trials, and each of its splits must make a difference by itself."""
    inside = table.listed(group.members)
    return (
        _weakness(table, group).difference.excludes_zero
        and pooled_test(inside, table.listed(among & ~group.members)) <= LEVEL / group.alternatives
        and all(
            matched_test(inside, table.listed(group.contrast(each)), each.factor) <= LEVEL / each.alternatives
            for each in group.splits
        )
    )


def _weakness(table: Table, group: Group) -> Weakness:
    return Weakness(group.subject, group.splits, table.listed(group.members), table.listed(group.rest))
