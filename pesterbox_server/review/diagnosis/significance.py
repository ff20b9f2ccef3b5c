"""This module says how likely it is that chance alone put so many of the failures in one group."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from pesterbox_server.review.diagnosis.trials import KIND, OF_THE_EPISODE, Trial

NEGLIGIBLE = 1e-18


@dataclass
class Stratum:
    """A stratum says of each trial, inside the group and outside it, whether it failed."""

    inside: list[bool] = field(default_factory=list)
    outside: list[bool] = field(default_factory=list)


def pooled_test(inside: Sequence[Trial], outside: Sequence[Trial]) -> float:
    return exact_test([Stratum([each.failed for each in inside], [each.failed for each in outside])])


def matched_test(inside: Sequence[Trial], outside: Sequence[Trial], factor: str) -> float:
    """Compares like with like, so that a hard task or kind does not pass for a hard look or language.

    With many seeds, it is best to compare within each task. With few, it is best to compare across tasks, each of which
    then counts once on a side. It takes the better of the two, and doubles that to pay for the choice.
    """
    cells = _cells(inside, outside, factor)
    across: dict[object, Stratum] = defaultdict(Stratum)
    for (kind, *_), cell in cells.items():
        across[kind].inside += cell.inside[:1]
        across[kind].outside += cell.outside[:1]
    return 2 * min(exact_test(cells.values()), exact_test(across.values()))


def _cells(inside: Sequence[Trial], outside: Sequence[Trial], factor: str) -> dict[tuple[object, ...], Stratum]:
    """If the factor is the episode's own, an episode is one trial, since its interruptions may fail together."""
    cells: dict[tuple[object, ...], list[dict[int, bool]]] = defaultdict(lambda: [{}, {}])
    for side, trials in enumerate((inside, outside)):
        for trial in trials:
            grade, kind = trial.grade, None if factor in OF_THE_EPISODE else trial.values.get(KIND)
            variant = None if factor == "case" else grade.variant
            episodes = cells[kind, grade.task, variant, grade.interruptions, grade.unhinted, grade.backend][side]
            episodes[id(grade)] = episodes.get(id(grade), False) or trial.failed
    return {key: Stratum(*(list(side.values()) for side in sides)) for key, sides in cells.items()}


def exact_test(strata: Iterable[Stratum]) -> float:
    """Returns the chance of at least so many failures inside. For one stratum, this is Fisher's exact test."""
    totals, observed = {0: 1.0}, 0
    for stratum in strata:
        observed += sum(stratum.inside)
        added: dict[int, float] = defaultdict(float)
        for count, share in _hypergeometric(stratum).items():
            for total, so_far in totals.items():
                added[total + count] += so_far * share
        totals = {total: share for total, share in added.items() if share > NEGLIGIBLE}
    return sum(share for total, share in totals.items() if total >= observed)


def _hypergeometric(stratum: Stratum) -> dict[int, float]:
    """Returns the chance of each number of failures inside, if they were dealt at random."""
    inside, outside, failures = len(stratum.inside), len(stratum.outside), sum(stratum.inside) + sum(stratum.outside)
    ways = _log_ways(inside + outside, failures)
    shares = {
        count: math.exp(_log_ways(inside, count) + _log_ways(outside, failures - count) - ways)
        for count in range(max(0, failures - outside), min(inside, failures) + 1)
    }
    return {count: share for count, share in shares.items() if share > NEGLIGIBLE}


def _log_ways(among: int, chosen: int) -> float:
    return math.lgamma(among + 1) - math.lgamma(chosen + 1) - math.lgamma(among - chosen + 1)
