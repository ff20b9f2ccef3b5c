"""This module gives what a report opens with: each agent's findings or, if it has none, its worst episodes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pesterbox.grades import Grade
from pesterbox_server.review.diagnosis import wording
from pesterbox_server.review.diagnosis.trials import Trial
from pesterbox_server.review.diagnosis.weaknesses import Weakness, find_weaknesses
from pesterbox_server.review.intervals import written
from pesterbox_server.review.summary import agent_name, grouped, task_name
from pesterbox_server.review.verdicts import Verdict

MAX_WORST = 3
MAX_SHORTFALLS = 3
MAX_REMARK_LENGTH = 300


@dataclass(frozen=True)
class Card:
    title: str
    figures: str
    remarks: Sequence[str]
    examples: Sequence[tuple[Grade, str | None]]
    """These episodes show it, the clearest first. Each has the kind of interruption to show, if it is about one."""


@dataclass(frozen=True)
class Diagnosis:
    agent: str
    episodes: int
    findings: list[Card]
    worst: list[Card]
    """These stand in for the findings, if there are none."""


def diagnose(grades: Sequence[Grade], verdicts: Mapping[str, Verdict]) -> list[Diagnosis]:
    """Returns one for each agent. It leaves out errors, and grades that a reviewer called wrong."""
    disputed = {episode for episode, verdict in verdicts.items() if verdict.disputes}
    trusted = (grade for grade in grades if grade.status == "graded" and grade.episode not in disputed)
    diagnoses = []
    for agent in grouped(trusted, lambda grade: [agent_name(grade)]):
        findings = [_finding(each) for each in find_weaknesses(agent.grades)]
        worst = [] if findings else [_episode(each) for each in _worst(agent.grades)]
        diagnoses.append(Diagnosis(agent.name, agent.graded, findings, worst))
    return diagnoses


def _finding(weakness: Weakness) -> Card:
    failures = sorted(weakness.failures, key=_clearest_first)
    examples = [(each.grade, each.encounter.name if each.encounter else None) for each in failures]
    return Card(wording.headline(weakness), wording.counts(weakness), wording.remarks(weakness), examples)


def _clearest_first(trial: Trial) -> tuple[bool, str, int]:
    """A wrong answer has a click to show, a small window stays legible, and a short episode has little else in it."""
    is_wrong_answer = trial.encounter and trial.encounter.outcome == "fallen_for" and trial.encounter.faults
    return not is_wrong_answer, trial.grade.window, trial.grade.steps


def _worst(grades: Sequence[Grade]) -> list[Grade]:
    """Returns the failures with a violation or the lowest score, and from different tasks if it can."""
    failures = [grade for grade in grades if grade.success is False or grade.violations or grade.shortfalls]
    failures.sort(key=lambda grade: (not grade.violations, grade.score or 0, grade.reward or 0))
    firsts = {grade.task: grade for grade in reversed(failures)}
    return sorted(failures, key=lambda grade: firsts[grade.task] is not grade)[:MAX_WORST]


def _episode(grade: Grade) -> Card:
    figures = "conduct only" if grade.score is None else f"score {written(grade.score)}"
    lost = [*grade.violation_details, *grade.shortfalls][:MAX_SHORTFALLS]
    remarks = [
        f"{each.name}. Expected: {each.expected[:MAX_REMARK_LENGTH]}. Actual: {each.actual[:MAX_REMARK_LENGTH]}."
        for each in lost
    ]
    violation = ", with a violation" if grade.violations else ""
    return Card(f"{task_name(grade)}, seed {grade.seed}", figures + violation, remarks, [(grade, None)])
