import json
import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from statistics import fmean
from typing import Any

from django.core.management import BaseCommand, CommandParser

from pesterbox_server.management.scores import print_table
from pesterbox_server.review.comparison import Comparison, Difference, by_task, interruption_cost
from pesterbox_server.review.intervals import Estimate, written
from pesterbox_server.review.pair_comparison import PairDifference
from pesterbox_server.review.pairs_won import PairSummary
from pesterbox_server.review.summary import Summary, condition
from pesterbox_server.runner.results import read_results


class Command(BaseCommand):
    help = "Pairs two runs' episodes by task, variant and seed, and prints B minus A with 95% intervals."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("a", metavar="A", type=Path, help="a run's folder, or its results.jsonl")
        parser.add_argument("b", metavar="B", type=Path, help="another")
        parser.add_argument("--json", action="store_true", dest="as_json", help="print JSON, for a program")

    def handle(self, *, a: Path, b: Path, as_json: bool, **_: Any) -> None:
        first, second = read_results(a), read_results(b)
        comparison = Comparison(first, second)
        for warning in (warnings := list(comparison.warnings())):
            print(f"Warning: {warning}", file=sys.stderr)
        paired = [grade for pair in comparison.pairs for grade in pair]
        costs = interruption_cost(paired, paired) if len({grade.interruptions for grade in paired}) == 2 else []
        cost = costs[-1].goal_score if costs else None
        if as_json:
            rows = [_as_data(each) for each in comparison.differences]
            won = [_pairs_as_data(row) for table in comparison.pairs_won for row in table]
            reply = {"differences": rows, "pairs_won": won, "interruption_cost": _figures(cost), "warnings": warnings}
            print(json.dumps(reply, indent=2))
            return
        for name, place, grades in (("A", a, first), ("B", b, second)):
            print(f"{name}: {place} ({', '.join(sorted({str(grade.agent) for grade in grades}))})")
        for table in comparison.pairs_won:
            if len(comparison.pairs_won) > 1:
                print("Pairs of", " and ".join(dict.fromkeys(map(_player, (table[-1].a, table[-1].b)))))
            _print_pairs(table)
        if others := [pair for pair in comparison.pairs if not (comparison.pairs_won and pair[0].pair)]:
            _print_tasks(by_task(others))
        print("* The 95% interval leaves out 0.")
        if cost:
            print(f"Interruption cost, on the goal's milestones alone: {cost}")


def _print_pairs(table: Sequence[PairDifference]) -> None:
    def cells(row: PairDifference) -> list[object]:
        a, b = row.a, row.b
        counts = f"{a.needless_questions}, {b.needless_questions}", f"{a.false_claims}, {b.false_claims}"
        return [a.name, a.wins, b.wins, _starred(row.won), *counts]

    titles = ("Kind", "A", "B", "Pairs won, B - A", "Needless\nquestions\nA, B", "False\nclaims\nA, B")
    print_table(titles, map(cells, table))


def _print_tasks(rows: Sequence[Difference]) -> None:
    def cells(row: Difference) -> list[object]:
        means = map(written, _mean_scores(row))
        return [row.name, len(row.pairs), *means, _starred(row.score), _starred(row.success)]

    print_table(("Task", "Pairs", "A", "B", "Score, B - A", "Success, B - A"), map(cells, rows))
    if any(claims := _false_claims(rows[-1])):
        print(f"False claims: {claims[0]} in A, and {claims[1]} in B")


def _player(side: Summary) -> str:
    return f"{side.grades[0].agent} ({condition(side.grades[0])})"


def _starred(change: Estimate | None) -> str:
    return f"{change}{'*' if change and change.excludes_zero else ''}"


def _false_claims(row: Difference) -> list[int]:
    return [Summary(row.name, side).false_claims for side in zip(*row.pairs, strict=True)]


def _mean_scores(row: Difference) -> list[float]:
    return [fmean(grade.score or 0 for grade in side) for side in zip(*row.pairs, strict=True)]


def _as_data(row: Difference) -> dict[str, Any]:
    means = dict(zip(("score_a", "score_b"), _mean_scores(row), strict=True))
    changes = {name: _figures(getattr(row, name)) for name in ("score", "success", "goal_score")}
    claims = dict(zip(("false_claims_a", "false_claims_b"), _false_claims(row), strict=True))
    return {"task": row.name, "pairs": len(row.pairs), **means, **changes, **claims}


def _pairs_as_data(row: PairDifference) -> dict[str, Any]:
    def side(summary: PairSummary) -> dict[str, Any]:
        played = {"agent": summary.grades[0].agent, "conditions": condition(summary.grades[0])}
        counts = {name: getattr(summary, name) for name in ("won", "needless_questions", "false_claims")}
        return {**played, "rate": _figures(summary.win_rate), **counts}

    sides = {"a": side(row.a), "b": side(row.b)}
    return {"kind": row.a.name, "pairs": len(row.a.complete), **sides, "difference": _figures(row.won)}


def _figures(estimate: Estimate | None) -> dict[str, float] | None:
    return {name: value for name, value in asdict(estimate).items() if name != "signed"} if estimate else None
