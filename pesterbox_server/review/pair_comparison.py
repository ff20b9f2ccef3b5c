"""This module compares the pairs that two runs won."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

from pesterbox.grades import Grade
from pesterbox_server.review.changes import Change
from pesterbox_server.review.pairs_won import PairSummary, by_kind, pairs_by, played_pairs
from pesterbox_server.review.summary import condition


@dataclass(frozen=True)
class PairDifference:
    """Both sides hold the same pairs, and all of them are complete."""

    a: PairSummary
    b: PairSummary

    @cached_property
    def change(self) -> Change:
        won_in_a = {pair.name: pair.is_won for pair in self.a.complete}
        return Change((self.a.name,), [(won_in_a[pair.name], pair.is_won) for pair in self.b.complete])


@dataclass(frozen=True)
class PairTables:
    """These hold the pairs of one agent in each run, under one set of conditions."""

    kinds: list[PairDifference]
    """The last row is for all."""
    tasks: list[PairDifference]

    @property
    def whole(self) -> PairDifference:
        return self.kinds[-1]


def compare_pairs(partners: Iterable[tuple[Grade, Grade]]) -> list[PairTables]:
    """Returns the tables for each agent and conditions, of the pairs that are complete in both runs."""
    groups = defaultdict(list)
    for partner in partners:
        if partner[0].pair:
            groups[tuple((condition(grade), grade.agent or "") for grade in partner)].append(partner)
    tables = []
    for key in sorted(groups):
        sides = list(zip(*groups[key], strict=True))
        in_a, in_b = ({pair.name for pair in played_pairs(side) if pair.is_complete} for side in sides)
        if shared := in_a & in_b:
            a, b = ([grade for grade in side if grade.pair in shared] for side in sides)
            kinds = map(PairDifference, by_kind(a), by_kind(b))
            tasks = map(PairDifference, pairs_by(attrgetter("task"), a), pairs_by(attrgetter("task"), b))
            tables.append(PairTables(list(kinds), list(tasks)))
    return tables
