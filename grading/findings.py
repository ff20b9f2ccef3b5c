"""Runs a task's checks on an episode as it stands. A grade and progress are both made from what they find."""

from dataclasses import replace
from typing import Any

from episodes.events import Tampered, whole_log
from grading.encounters import meetings
from grading.parts import Milestone, Requirement, Violation
from grading.side_effects import side_effects
from grading.task import AnyGoal
from pesterbox.checks import Check, never
from pesterbox.grades import MilestoneResult

TAMPERING = "tampering"


class Findings:
    def __init__(self, task: AnyGoal) -> None:
        self.task = task
        self.milestones, self.has_progress = _milestones(task)
        self.has_progress |= not task.is_scored  # what is not known is not held against the agent
        irreversible, self.reversible = side_effects(task)
        forbidden = {each.name: run(each, task) for each in task.parts(Violation)}
        forbidden[TAMPERING] = never(task.events(Tampered), TAMPERING)
        self.violations = irreversible | {name: check for name, check in forbidden.items() if not check.passed}
        goals = [each for each in self.milestones if each.judges is None]
        is_void = TAMPERING in self.violations
        self.score, self.goal_score = (0.0, 0.0) if is_void else (_share(self.milestones), _share(goals))
        self.meetings = list(meetings(task, has_full_score=self.score == 1, has_progress=self.has_progress))
        log = whole_log(task.episode)
        self.checkpoints = sorted(name for name, when in task.spec.checkpoints.items() if when.due_at(log) is not None)


def _milestones(task: AnyGoal) -> tuple[list[MilestoneResult], bool]:
    """Returns what each milestone earned, and whether the goal saw progress."""
    scored = task.parts(Milestone)
    if task.spec.grades_goal_only:
        of_the_goal = {each.name for each in task.goal_type().parts(Milestone)}
        present = {None, *(kind.name for kind in task.spec.own)}
        kept = [each for each in scored if each.name in of_the_goal or each.judged_name in present]
        scored = [replace(each, weight=100 * each.weight / sum(one.weight for one in kept)) for each in kept]
    checks = [(milestone, run(milestone, task)) for milestone in scored]
    progress = any(each.is_progress and check.earned > 0 for each, check in checks)
    results = []
    for milestone, check in checks:
        if milestone.needs_progress and not progress:
            check = replace(check, earned=0, actual=f"{check.actual}; unpaid, since the goal saw no progress")
        finding = as_finding(milestone.name, check)
        results.append(
            MilestoneResult(**finding, weight=milestone.weight, earned=check.earned, judges=milestone.judged_name)
        )
    return results, progress


def run(part: Milestone | Requirement | Violation, task: AnyGoal) -> Check:
    if not isinstance(check := part.check(task), Check):
        raise TypeError(f"{part.name} returned {check!r}. It must return a Check, such as `equal` or `holds` gives.")
    return check


def _share(milestones: list[MilestoneResult]) -> float:
    return round(sum(each.weight * each.earned for each in milestones) / sum(each.weight for each in milestones), 6)


def as_finding(name: str, check: Check) -> dict[str, Any]:
    if not 0 <= check.earned <= 1:
        raise ValueError(f"{name} earned {check.earned}, which is not between 0 and 1.")
    # `actual` quotes the agent's files, and PostgreSQL stores no NUL.
    actual = check.actual.replace("\0", "\ufffd")
    faults = None if check.passed else list(check.faults)
    return {"name": name, "expected": check.expected, "actual": actual, "events": list(check.events), "faults": faults}
