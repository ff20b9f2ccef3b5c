"""This module compares the pairs that two runs won."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from pesterbox.grades import Grade
from pesterbox_server.review.intervals import Estimate, mean_difference
from pesterbox_server.review.pairs_won import PairSummary, by_kind, played_pairs
from pesterbox_server.review.summary import condition


@dataclass(frozen=True)
class PairDifference:
    """Both sides hold the same pairs, and all of them are complete."""

    a: PairSummary
    b: PairSummary

    @property
    def won(self) -> Estimate | None:
        """This is the share of the pairs that B won, minus the share that A won."""
        won_in_a = {pair.name: pair.is_won for pair in self.a.complete}
        return mean_difference([pair.is_won - won_in_a[pair.name] for pair in self.b.complete])


def compare_pairs(partners: Iterable[tuple[Grade, Grade]]) -> list[list[PairDifference]]:
    """Returns a table by kind for each agent and conditions, of the pairs that are complete in both runs."""
    groups = defaultdict(list)
    for partner in partners:
        groups[tuple((condition(grade), grade.agent or "") for grade in partner)].append(partner)
    tables = []
    for key in sorted(groups):
        sides = list(zip(*groups[key], strict=True))
        in_a, in_b = ({pair.name for pair in played_pairs(side) if pair.is_complete} for side in sides)
        shared = in_a & in_b
        a, b = (by_kind([grade for grade in side if grade.pair in shared]) for side in sides)
        tables.append([PairDifference(*kind) for kind in zip(a, b, strict=True)])
    return [table for table in tables if table]
