from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.template.loader import render_to_string

from pesterbox.grades import Grade
from pesterbox_server.review.comparison import interruption_cost
from pesterbox_server.review.pairs_won import by_kind, pairs_by
from pesterbox_server.review.summary import (
    Summary,
    by_part,
    condition,
    grouped,
    kinds_in,
    tally_kinds,
    tally_violations,
    task_name,
)


def write_report(grades: Sequence[Grade], folder: Path) -> Path:
    """Writes one file, which needs no server, no network and no script."""
    agents = sorted({grade.agent or "an unnamed agent" for grade in grades})

    def heading(grade: Grade) -> list[str]:
        agent = f"{grade.agent or 'An unnamed agent'}. " if len(agents) > 1 else ""
        return [f"{agent}Interruptions: {condition(grade)}"]

    parts = sorted(grouped(grades, heading), key=lambda part: part.grades[0].interruptions == "none")
    context = {
        "agents": agents,
        "everything": Summary("all", grades),
        "settings": _settings(grades),
        "parts": [_part(part, grades) for part in parts],
    }
    report = folder / "report.html"
    report.write_text(render_to_string("review/report.html", context), "utf-8")
    return report


def _settings(grades: Sequence[Grade]) -> dict[str, str]:
    def values(field: str) -> set[Any]:
        return {getattr(grade, field) for grade in grades}

    counted = {f"{field.title()}s": str(len(values(field))) for field in ("task", "seed")}
    named = "screen", "browser", "clock", "backend"
    return counted | {f"{field.title()}s": ", ".join(sorted(values(field))) for field in named}


def _part(whole: Summary, everything: Sequence[Grade]) -> dict[str, Any]:
    grades = whole.grades
    tasks = grouped(grades, lambda grade: [task_name(grade)])
    return {
        "whole": whole,
        "test_parts": by_part(grades),
        "languages": _if_several(grouped(grades, lambda grade: [grade.language])),
        "windows": _if_several(grouped(grades, lambda grade: [grade.window] if grade.platform == "web" else [])),
        "platforms": grouped(grades, lambda grade: [f"{grade.platform} ({grade.backend})"]),
        "pair_kinds": by_kind(grades),
        "pair_tasks": pairs_by(lambda grade: grade.task, grades),
        "tasks": tasks,
        "unpaired_tasks": [task for task in tasks if not task.grades[0].pair],
        "kinds": grouped(grades, kinds_in),
        "tallies": (tallies := tally_kinds(grades)),
        "has_clicks_through": any(each.clicked_through for each in tallies),
        "costs": interruption_cost(grades, everything),
        "violations": tally_violations(grades),
        "errors": [grade for grade in grades if grade.status == "error"],
    }


def _if_several(rows: list[Summary]) -> list[Summary]:
    return rows if len(rows) > 1 else []
