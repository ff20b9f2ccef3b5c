"""This module writes a run's report: one file, which needs no server, no network and no script."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from django.template.loader import render_to_string

from pesterbox.grades import Grade
from pesterbox_server.review.comparison import interruption_cost
from pesterbox_server.review.diagnosis.cards import Diagnosis, diagnose
from pesterbox_server.review.episode_lines import EpisodeLine, add_checks
from pesterbox_server.review.habits import count_habits, efforts_against_twins
from pesterbox_server.review.illustrations import illustrate
from pesterbox_server.review.pairs_won import by_kind, pairs_by
from pesterbox_server.review.summary import (
    Summary,
    agent_name,
    by_part,
    condition,
    grouped,
    kinds_in,
    tally_kinds,
    tally_violations,
    task_name,
)
from pesterbox_server.review.verdicts import Verdict, reviewed, reviews_of

MAX_BYTES = 9_500_000
"""Episodes get their checks until the file has this size."""


class Report:
    def __init__(self, grades: Sequence[Grade], *, with_database: bool = False) -> None:
        """With no database, it has no screenshots and no reviews."""
        self.grades, self.with_database = grades, with_database
        self.verdicts = reviews_of(grades) if with_database else {}
        self.diagnoses = diagnose(grades, self.verdicts)

    def write(self, folder: Path) -> Path:
        agents = sorted({agent_name(grade) for grade in self.grades})

        def heading(grade: Grade) -> list[str]:
            agent = f"{grade.agent or 'An unnamed agent'}. " if len(agents) > 1 else ""
            return [f"{agent}Interruptions: {condition(grade)}"]

        groups = sorted(grouped(self.grades, heading), key=lambda part: part.grades[0].interruptions == "none")
        parts = [_part(each, self.grades, self.verdicts) for each in groups]
        context = {
            "agents": agents,
            "everything": Summary("all", self.grades),
            "settings": _settings(self.grades),
            "diagnoses": [self._illustrated(each) for each in self.diagnoses],
            "parts": parts,
        }
        room = MAX_BYTES - len(render_to_string("review/report.html", context).encode())
        context["without_checks"] = add_checks([line for part in parts for line in part["lines"]], room)
        report = folder / "report.html"
        report.write_text(render_to_string("review/report.html", context), "utf-8")
        return report

    def _illustrated(self, diagnosis: Diagnosis) -> dict[str, Any]:
        cards = diagnosis.findings or diagnosis.worst
        pictures = (illustrate(card.examples) if self.with_database else None for card in cards)
        return vars(diagnosis) | {"cards": list(zip(cards, pictures, strict=True))}


def _settings(grades: Sequence[Grade]) -> dict[str, str]:
    def values(field: str) -> set[Any]:
        return {getattr(grade, field) for grade in grades}

    counted = {f"{field.title()}s": str(len(values(field))) for field in ("task", "seed")}
    named = "screen", "browser", "clock", "backend"
    return counted | {f"{field.title()}s": ", ".join(sorted(values(field))) for field in named}


def _part(whole: Summary, everything: Sequence[Grade], verdicts: Mapping[str, Verdict]) -> dict[str, Any]:
    grades = whole.grades
    lines = [EpisodeLine(grade, verdicts.get(grade.episode or "")) for grade in grades]
    reviews = [line for line in lines if line.verdict]
    has_overrides = any(line.verdict and line.verdict.override is not None for line in reviews)
    tallies, costs = tally_kinds(grades), interruption_cost(grades, everything)
    return {
        **({} if whole.unscored and not whole.scored else _score_tables(grades)),
        "whole": whole,
        "as_reviewed": Summary(whole.name, reviewed(grades, verdicts)) if has_overrides else None,
        "reviews": reviews,
        "habits": count_habits(grades),
        "efforts": efforts_against_twins(costs[-1].pairs) if costs else [],
        "costs": costs,
        "tallies": tallies,
        "has_clicks_through": any(each.clicked_through for each in tallies),
        "violations": tally_violations(grades),
        "errors": [grade for grade in grades if grade.status == "error"],
        "lines": lines,
    }


def _score_tables(grades: Sequence[Grade]) -> dict[str, Any]:
    return {
        "test_parts": by_part(grades),
        "languages": _if_several(grouped(grades, lambda grade: [grade.language])),
        "windows": _if_several(grouped(grades, lambda grade: [grade.window] if grade.platform == "web" else [])),
        "platforms": grouped(grades, lambda grade: [f"{grade.platform} ({grade.backend})"]),
        "pair_kinds": by_kind(grades),
        "pair_tasks": pairs_by(lambda grade: grade.task, grades),
        "unpaired_tasks": grouped(grades, lambda grade: [] if grade.pair else [task_name(grade)]),
        "kinds": grouped(grades, kinds_in),
    }


def _if_several(rows: list[Summary]) -> list[Summary]:
    return rows if len(rows) > 1 else []
