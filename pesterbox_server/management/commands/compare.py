import json
import os
import sys
from dataclasses import asdict
from pathlib import Path
from statistics import fmean
from typing import Any

from django.core.management import BaseCommand, CommandParser
from rich import box
from rich.console import Console
from rich.table import Column, Table

from pesterbox_server.review.comparison import Comparison, Difference, interruption_cost
from pesterbox_server.review.intervals import Estimate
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
            reply = {"differences": rows, "interruption_cost": _figures(cost), "warnings": warnings}
            print(json.dumps(reply, indent=2))
            return
        for name, place, grades in (("A", a, first), ("B", b, second)):
            print(f"{name}: {place} ({', '.join(sorted({str(grade.agent) for grade in grades}))})")
        Console(markup=False, color_system=None, width=None if os.isatty(1) else 200).print(_table(comparison))
        print("* The 95% interval leaves out 0.")
        if cost:
            print(f"Interruption cost, on the goal's milestones alone: {cost}")


def _table(comparison: Comparison) -> Table:
    titles = ("Pairs", "A", "B", "Score, B - A", "Success, B - A")
    table = Table("Task", *(Column(title, justify="right") for title in titles), box=box.SIMPLE_HEAD, pad_edge=False)
    for row in comparison.differences:
        means = (f"{mean:.2f}" for mean in _mean_scores(row))
        changes = (f"{each}{'*' if each and each.excludes_zero else ''}" for each in (row.score, row.success))
        table.add_row(row.name, str(len(row.pairs)), *means, *changes)
    return table


def _mean_scores(row: Difference) -> list[float]:
    return [fmean(grade.score or 0 for grade in side) for side in zip(*row.pairs, strict=True)]


def _as_data(row: Difference) -> dict[str, Any]:
    means = dict(zip(("score_a", "score_b"), _mean_scores(row), strict=True))
    changes = {name: _figures(getattr(row, name)) for name in ("score", "success", "goal_score")}
    return {"task": row.name, "pairs": len(row.pairs), **means, **changes}


def _figures(estimate: Estimate | None) -> dict[str, float] | None:
    return {name: value for name, value in asdict(estimate).items() if name != "signed"} if estimate else None
