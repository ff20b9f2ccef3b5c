"""This module prints a comparison of two runs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from pesterbox.conditions import DEFAULT
from pesterbox.wording import counted
from pesterbox_server.management.scores import print_table
from pesterbox_server.review import changes
from pesterbox_server.review.changes import Change, Flip
from pesterbox_server.review.comparison import Comparison, Difference, by_task
from pesterbox_server.review.intervals import Estimate, written
from pesterbox_server.review.pair_comparison import PairDifference, PairTables
from pesterbox_server.review.regressions import Regression
from pesterbox_server.review.summary import Summary, condition, task_name

MAX_ROWS = 10
Row = TypeVar("Row")


@dataclass(frozen=True)
class Printer:
    """Unless it shows all, it leaves out what did not change, and cuts each list to `MAX_ROWS`."""

    shows_all: bool

    def show(self, comparison: Comparison, regressions: Sequence[Regression]) -> None:
        pairs, tables = comparison.pairs, comparison.pairs_won
        for table in tables:
            if len(tables) > 1:
                print("Pairs of", " and ".join(dict.fromkeys(map(_player, (table.whole.a, table.whole.b)))))
            self._pairs(table)
        if others := [pair for pair in pairs if not (tables and pair[0].pair)]:
            self._tasks(by_task(others))
        self._changes(changes.by_condition(pairs), "condition", "Success")
        self._changes(changes.by_interruption(pairs), "interruption", "Handled")
        self._changes(changes.by_milestone(pairs), "milestone", "Earned")
        print("* The 95% interval leaves out 0.")
        if cost := comparison.cost:
            print(f"Interruption cost, on the goal's milestones alone: {cost}")
        for outcome in ("failure", "success"):
            flipped = changes.flips(pairs, to_success=outcome == "success")
            self._list(f"Flipped to {outcome}", flipped, _flip_lines)
        self._list("Regressions", regressions, _regression_line)

    def _pairs(self, table: PairTables) -> None:
        def cells(row: PairDifference) -> list[object]:
            a, b = row.a, row.b
            counts = f"{a.needless_questions}, {b.needless_questions}", f"{a.false_claims}, {b.false_claims}"
            return [a.name, a.wins, b.wins, _starred(row.change.difference), *counts]

        titles = ("Kind", "A", "B", "Pairs won, B - A", "Needless\nquestions\nA, B", "False\nclaims\nA, B")
        print_table(titles, map(cells, table.kinds))
        self._changes([row.change for row in table.tasks], "pair", "Won", unit="Seeds")

    def _tasks(self, rows: Sequence[Difference]) -> None:
        def cells(row: Difference) -> list[object]:
            scores = (side.score for side in row.sides)
            return [row.name, len(row.pairs), *scores, _starred(row.score), _starred(row.success)]

        *tasks, whole = rows
        changed = [row for row in tasks if any((a.score, a.success) != (b.score, b.success) for a, b in row.pairs)]
        changed.sort(key=lambda row: min(_order(row.score, len(row.pairs)), _order(row.success, len(row.pairs))))
        shown = tasks if self.shows_all or len(tasks) <= MAX_ROWS else changed[:MAX_ROWS]
        print_table(("Task", "Pairs", "A", "B", "Score, B - A", "Success, B - A"), map(cells, [*shown, whole]))
        _say_what_is_hidden("task", len(tasks), len(changed), len(shown))
        a, b = whole.sides
        if a.false_claims or b.false_claims:
            print(f"False claims: {a.false_claims} in A, and {b.false_claims} in B")

    def _changes(self, rows: Sequence[Change], noun: str, figure: str, unit: str = "Episodes") -> None:
        def cells(row: Change) -> list[object]:
            return [row.name, len(row.outcomes), *map(written, row.means), _starred(row.difference)]

        changed = [row for row in rows if row.worse or row.better]
        changed.sort(key=lambda row: _order(row.difference, len(row.outcomes)))
        if shown := rows if self.shows_all else changed[:MAX_ROWS]:
            print_table((noun.title(), unit, "A", "B", f"{figure}, B - A"), map(cells, shown))
        _say_what_is_hidden(noun, len(rows), len(changed), len(shown))

    def _list(self, title: str, rows: Sequence[Row], line: Callable[[Row], str]) -> None:
        shown = rows if self.shows_all else rows[:MAX_ROWS]
        print(f"\n{title}: {len(rows) or 'none'}", *(f"  {line(row)}" for row in shown), sep="\n")
        if hidden := len(rows) - len(shown):
            print(f"  And {hidden} more, which --all lists.")


def _say_what_is_hidden(noun: str, rows: int, changed: int, shown: int) -> None:
    if shown < changed:
        print(f"{changed} of {counted(rows, noun)} changed, and these {shown} the most. --all lists every one.")
    elif shown < rows:
        print(f"{changed} of {counted(rows, noun)} changed.")


def _order(difference: Estimate | None, count: int) -> tuple[bool, float, float]:
    """Puts first the rows with a star, and then those that gained or lost most in total."""
    assert difference
    return not difference.excludes_zero, -round(abs(difference.mean) * count, 9), difference.mean


def _flip_lines(flip: Flip) -> str:
    a, b = flip.a, flip.b
    settings = "" if condition(b) == DEFAULT else f", {condition(b)}"
    lost = f". {'B' if a.success else 'A'} lost {', '.join(flip.lost)}" if flip.lost else ""
    scores = f"{written(a.score or 0)} to {written(b.score or 0)}"
    return f"{task_name(b)}, seed {b.seed}{settings}: {scores}{lost}\n    A {a.episode}  B {b.episode}"


def _regression_line(row: Regression) -> str:
    change = row.change
    return f"{change.name}, {row.figure}: {' to '.join(map(written, change.means))}, {change.difference}"


def _player(side: Summary) -> str:
    return f"{side.grades[0].agent} ({condition(side.grades[0])})"


def _starred(change: Estimate | None) -> str:
    return f"{change}{'*' if change and change.excludes_zero else ''}"
