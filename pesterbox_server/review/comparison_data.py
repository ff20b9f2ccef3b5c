"""This module gives a comparison as the data that `compare --json` prints."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from pesterbox_server.review import changes
from pesterbox_server.review.changes import Change, Flip
from pesterbox_server.review.comparison import Comparison, Difference
from pesterbox_server.review.intervals import Estimate
from pesterbox_server.review.pair_comparison import PairDifference
from pesterbox_server.review.pairs_won import PairSummary
from pesterbox_server.review.regressions import Regression
from pesterbox_server.review.summary import condition

Data = dict[str, Any]


def as_data(comparison: Comparison, regressions: Sequence[Regression]) -> Data:
    pairs, tables = comparison.pairs, comparison.pairs_won
    return {
        "differences": [_task(row) for row in comparison.differences],
        "pairs_won": [{"kind": row.a.name, **_pairs(row)} for table in tables for row in table.kinds],
        "pair_tasks": [
            {"task": row.a.name, "kind": row.a.grades[0].pair_kind, **_pairs(row)}
            for table in tables
            for row in table.tasks
        ],
        "conditions": [{"conditions": row.name, **_change(row)} for row in changes.by_condition(pairs)],
        "interruptions": [{"kind": row.name, **_change(row)} for row in changes.by_interruption(pairs)],
        "milestones": [
            {"task": row.names[0], "milestone": row.names[1], **_change(row)} for row in changes.by_milestone(pairs)
        ],
        "flipped_to_failure": [_flip(each) for each in changes.flips(pairs, to_success=False)],
        "flipped_to_success": [_flip(each) for each in changes.flips(pairs, to_success=True)],
        "regressions": [{"figure": row.figure, "of": row.change.name, **_change(row.change)} for row in regressions],
        "missing": comparison.missing,
        "interruption_cost": _figures(comparison.cost),
        "warnings": list(comparison.warnings()),
    }


def _task(row: Difference) -> Data:
    a, b = row.sides
    means = {"score_a": a.mean_score and a.mean_score.mean, "score_b": b.mean_score and b.mean_score.mean}
    differences = {name: _figures(getattr(row, name)) for name in ("score", "success", "goal_score")}
    claims = {"false_claims_a": a.false_claims, "false_claims_b": b.false_claims}
    return {"task": row.name, "pairs": len(row.pairs), **means, **differences, **claims}


def _pairs(row: PairDifference) -> Data:
    def side(summary: PairSummary) -> Data:
        played = {"agent": summary.grades[0].agent, "conditions": condition(summary.grades[0])}
        counts = {name: getattr(summary, name) for name in ("won", "needless_questions", "false_claims")}
        return {**played, "rate": _figures(summary.win_rate), **counts}

    sides = {"a": side(row.a), "b": side(row.b)}
    return {"pairs": len(row.a.complete), **sides, "difference": _figures(row.change.difference)}


def _change(row: Change) -> Data:
    a, b = row.means
    counts = {"count": len(row.outcomes), "worse": row.worse, "better": row.better}
    return {**counts, "a": a, "b": b, "difference": _figures(row.difference)}


def _flip(flip: Flip) -> Data:
    played = flip.b.model_dump(include={"task", "variant", "case", "seed"})
    sides = {name: grade.model_dump(include={"episode", "score"}) for name, grade in (("a", flip.a), ("b", flip.b))}
    return {**played, "conditions": condition(flip.b), **sides, "lost": flip.lost}


def _figures(estimate: Estimate | None) -> dict[str, float] | None:
    return {name: value for name, value in asdict(estimate).items() if name != "signed"} if estimate else None
