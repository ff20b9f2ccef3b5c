"""This module writes the leaderboard as one file, which needs no server, no network and no script."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from django.template.loader import render_to_string

from pesterbox.grades import Grade
from pesterbox_server.review.leaderboard import Board
from pesterbox_server.review.pairs_won import PairSummary
from pesterbox_server.review.summary import kinds_in

FILE = "leaderboard.html"
_SUCCESS_BY: dict[str, Callable[[Grade], Iterable[str]]] = {
    "part": lambda grade: [grade.part] if grade.part else [],
    "platform": lambda grade: [grade.platform],
    "interruption": kinds_in,
}


def write_leaderboard(boards: Sequence[Board], notes: Sequence[str], folder: Path) -> Path:
    context = {
        "boards": [{"board": board, "splits": _splits(board)} for board in boards],
        "notes": notes,
        "has_baselines": any(row.entrant.is_baseline for board in boards for row in board.rows),
    }
    page = folder / FILE
    page.write_text(render_to_string("review/leaderboard.html", context), "utf-8")
    return page


def _splits(board: Board) -> dict[str, dict[str, list[Any]]]:
    """Returns the small charts under each heading. One chart alone would only repeat the ranking."""
    splits: dict[str, dict[str, list[Any]]] = {}
    if board.has_pairs:
        splits["Pairs won by kind"] = {
            kind: [(row, (pairs := PairSummary(kind, each.grades)).wins, pairs.win_rate) for row, each in rows]
            for kind, rows in board.split(lambda grade: [grade.pair_kind] if grade.pair_kind else [])
        }
    for by, names in _SUCCESS_BY.items():
        splits[f"Success by {by}"] = {
            name: [(row, each.successes, each.success_rate) for row, each in rows] for name, rows in board.split(names)
        }
    return {heading: charts for heading, charts in splits.items() if len(charts) > 1}
