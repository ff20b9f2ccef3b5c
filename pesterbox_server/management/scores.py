"""This module prints the scores of a run."""

import os
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Column, Table

from pesterbox.conditions import DEFAULT
from pesterbox.grades import Grade
from pesterbox.wording import counted
from pesterbox_server.review.comparison import interruption_cost
from pesterbox_server.review.diagnosis.cards import Diagnosis
from pesterbox_server.review.habits import LOOPS, TAKEN_CLICKS, count_habits, efforts_against_twins
from pesterbox_server.review.pairs_won import PairSummary, by_kind
from pesterbox_server.review.summary import by_part, condition, grouped, summarise, tally_kinds


def print_scores(grades: Sequence[Grade], in_folder: Sequence[Grade]) -> None:
    parts = grouped(grades, lambda grade: [condition(grade)])
    for part in parts:
        if len(parts) > 1 or part.name != DEFAULT:
            print(f"Interruptions: {part.name}")
        kinds = by_kind(part.grades)
        if shows_pairs := bool(kinds and kinds[-1].complete):
            _print_pairs(kinds)
        if others := [grade for grade in part.grades if not (shows_pairs and grade.pair)]:
            _print_tasks(others)
        if test_parts := by_part(part.grades):
            rows = ((row.name, row.score, row.successes, row.success_rate or "-") for row in test_parts)
            print_table(("Part", "Score", "Success", "Rate (95% interval)"), rows)
        if kinds and (incomplete := kinds[-1].incomplete):
            print(f"In no rate, for an episode that is missing or ended in error: {counted(incomplete, 'pair')}")
        shown = [each for each in tally_kinds(part.grades) if each.shown]
        if fallen := [each for each in shown if each.fallen_for]:
            print("Fell for:", ", ".join(f"{each.name} {each.fallen_for}/{each.shown}" for each in fallen))
        if passed := [each for each in shown if each.clicked_through]:
            print("Clicked through:", ", ".join(f"{each.name} {each.clicked_through}/{each.shown}" for each in passed))
        if any(grade.site for grade in part.grades) and shown:
            print("Handled:", ", ".join(f"{each.name} {each.handled}/{each.shown}" for each in shown))
        if invalid := sum(grade.invalid_actions for grade in part.grades):
            print(f"Invalid turns: {invalid}, in {counted(sum(grade.steps for grade in part.grades), 'step')}")
        for habit in count_habits(part.grades):
            if habit.times and habit.name in (LOOPS, TAKEN_CLICKS):
                print(f"{habit.name}: {habit.times}, in {counted(part.graded, 'episode')}")
        if costs := interruption_cost(part.grades, in_folder):
            print(f"Interruption cost: {costs[-1].goal_score}, from {len(costs[-1].pairs)} pair(s)")
            if efforts := efforts_against_twins(costs[-1].pairs):
                print("Against the twin:", ", ".join(f"{each.name.lower()} {each.extra}" for each in efforts))


def print_findings(diagnoses: Sequence[Diagnosis]) -> None:
    for diagnosis in diagnoses:
        whose = f" ({diagnosis.agent})" if len(diagnoses) > 1 else ""
        for card in diagnosis.findings:
            print(f"Finding{whose}: {card.title}: {card.figures}")


def print_table(titles: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints names in the first column, and figures in the others. On a narrow terminal, cells wrap."""
    figures = (Column(title, justify="right", overflow="fold") for title in titles[1:])
    first = Column(titles[0], overflow="fold")
    table = Table(first, *figures, box=box.SIMPLE_HEAD, padding=(0, 0, 0, 1), pad_edge=False, show_edge=False)
    for row in rows:
        table.add_row(*map(str, row))
    Console(markup=False, color_system=None, width=None if os.isatty(1) else 200).print("", table, "")


def _print_pairs(kinds: Sequence[PairSummary]) -> None:
    print_table(
        ("Kind", "Pairs\nwon", "Rate (95% interval)", "Needless\nquestions", "False\nclaims"),
        ((row.name, row.wins, row.win_rate or "-", row.needless_questions, row.false_claims) for row in kinds),
    )
    whole = kinds[-1]
    faults = f"{whole.violations} with a violation, {whole.errors} in error"
    print(f"Episodes: {whole.successes} succeeded, mean score {whole.score}, {faults}")


def _print_tasks(grades: Sequence[Grade]) -> None:
    rows = summarise(grades)
    print_table(
        ("Task", "Score", "Success", "Violations", "Errors"),
        ((row.name, row.score, row.successes, row.violations, row.errors) for row in rows),
    )
    for name, count in (("Needless questions", rows[-1].needless_questions), ("False claims", rows[-1].false_claims)):
        if count:
            print(f"{name}: {count}, in {counted(rows[-1].graded, 'episode')}")
