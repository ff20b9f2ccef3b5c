"""This module picks the drops that chance does not explain, however many rows a comparison has."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from pesterbox_server.review.changes import Change, by_condition, by_interruption, by_milestone, changes
from pesterbox_server.review.comparison import Comparison
from pesterbox_server.review.pair_comparison import PairTables
from pesterbox_server.review.summary import condition, task_name

FALSE_ALARM_CHANCE = 0.02
"""Two runs of one agent have at most this chance of a regression in any row other than the totals."""


@dataclass(frozen=True)
class Regression:
    figure: str
    change: Change


def find_regressions(comparison: Comparison) -> list[Regression]:
    """Returns the drops whose interval lies below 0. Any but the totals must also pass a sign test."""
    overall = changes(comparison.pairs, lambda grade: {("success",): grade.success, ("score",): grade.score})
    totals = [Regression(each.name, Change(("all",), each.outcomes)) for each in overall]
    rows = _rows(comparison)
    level = _corrected_level([row.change for row in rows])
    unlikely = [row for row in rows if _sign_test(row.change) <= level]
    return [row for row in (*totals, *unlikely) if row.change.difference and row.change.difference.high < 0]


def _rows(comparison: Comparison) -> list[Regression]:
    pairs = comparison.pairs
    by_task = changes(pairs, lambda grade: {(task_name(grade),): grade.success})
    tables = {
        "pairs won": list(_pairs_won(comparison.pairs_won)),
        "success": [*by_condition(pairs), *by_task],
        "handled": by_interruption(pairs),
        "earned": by_milestone(pairs),
    }
    return [Regression(figure, change) for figure, table in tables.items() for change in table]


def _pairs_won(tables: Sequence[PairTables]) -> Iterator[Change]:
    for table in tables:
        prefix = [condition(table.whole.b.grades[0])] if len(tables) > 1 else []
        yield from (Change((*prefix, row.a.name), row.change.outcomes) for row in (*table.kinds, *table.tasks))


def _corrected_level(rows: Sequence[Change]) -> float:
    """Uses Tarone's correction, which is Bonferroni's among only the rows that changed often enough to pass."""
    least = [0.5 ** (row.worse + row.better) for row in rows]
    shares = next(number for number in count(1) if sum(p <= FALSE_ALARM_CHANCE / number for p in least) <= number)
    return FALSE_ALARM_CHANCE / shares


def _sign_test(row: Change) -> float:
    """Returns the chance of so few gains, if each change were as likely to be a gain as a loss."""
    changed, ways = row.worse + row.better, [1]
    for gains in range(row.better):
        ways.append(ways[-1] * (changed - gains) // (gains + 1))
    return sum(ways) / (1 << changed)
