"""This module counts pairs won. A pair is won only if both of its episodes succeed."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

from pesterbox.grades import Grade
from pesterbox_server.review.intervals import Estimate, rate
from pesterbox_server.review.summary import Summary, condition, grouped


@dataclass(frozen=True)
class PlayedPair:
    grades: Sequence[Grade]

    @property
    def name(self) -> str | None:
        return self.grades[0].pair

    @property
    def is_complete(self) -> bool:
        return sum(grade.status == "graded" for grade in self.grades) == 2

    @property
    def is_won(self) -> bool:
        return self.is_complete and all(grade.success for grade in self.grades)


def played_pairs(grades: Iterable[Grade]) -> list[PlayedPair]:
    """Joins the two cases that were played alike. If they were played again, the second tries make a second pair."""
    tries: dict[object, dict[str | None, list[Grade]]] = defaultdict(lambda: defaultdict(list))
    for grade in sorted(in_pairs(grades), key=lambda grade: grade.status == "error"):
        alike = grade.agent, condition(grade), grade.task_version, grade.screen, grade.clock, grade.backend
        tries[grade.pair, alike][grade.case].append(grade)
    return [PlayedPair([*filter(None, each)]) for cases in tries.values() for each in zip_longest(*cases.values())]


class PairSummary(Summary):
    """A pair with an episode that is missing or ended in error is counted as incomplete, and is in no rate."""

    @cached_property
    def complete(self) -> list[PlayedPair]:
        return [pair for pair in played_pairs(self.grades) if pair.is_complete]

    @property
    def incomplete(self) -> int:
        return len(played_pairs(self.grades)) - len(self.complete)

    @property
    def won(self) -> int:
        return sum(pair.is_won for pair in self.complete)

    @property
    def wins(self) -> str:
        return f"{self.won}/{len(self.complete)}"

    @property
    def win_rate(self) -> Estimate | None:
        return rate([pair.is_won for pair in self.complete])

    @property
    def cases(self) -> list[Summary]:
        return grouped(self.grades, lambda grade: [grade.variant])


def in_pairs(grades: Iterable[Grade]) -> list[Grade]:
    return [grade for grade in grades if grade.pair]


def pairs_by(name: Callable[[Grade], str | None], grades: Iterable[Grade]) -> list[PairSummary]:
    groups = grouped(in_pairs(grades), lambda grade: [name(grade) or ""])
    return [PairSummary(group.name, group.grades) for group in groups]


def by_kind(grades: Sequence[Grade]) -> list[PairSummary]:
    """Returns one summary for each kind of pair, and then one for all. It is empty if no episode is of a pair."""
    kinds = pairs_by(lambda grade: grade.pair_kind, grades)
    return [*kinds, PairSummary("all", in_pairs(grades))] if kinds else []
