"""The grade is a pure function of what is stored, so any process can repeat it."""

from dataclasses import replace
from typing import Any

from episodes.events import InvalidTurn, Tampered, logged
from episodes.models import Episode
from grading.encounters import meetings
from grading.models import StoredGrade
from grading.parts import Milestone, Requirement, Violation, parts_of
from grading.registry import all_tasks, find_task
from grading.reward import reward
from grading.task import AnyTask
from pesterbox.checks import Check, never
from pesterbox.grades import Encounter, Finding, Grade, MilestoneResult, RequirementResult

TAMPERING = "tampering"


def compute_grade(episode: Episode) -> Grade:
    facts = _facts(episode)
    if episode.status == Episode.Status.ERROR:
        return Grade(**facts, error=episode.error)
    task = find_task(episode.task).of(episode)
    milestones, has_progress = _milestones(task)
    requirements = [
        RequirementResult(**_finding(each.name, check := each.check(task)), met=check.passed)
        for each in parts_of(type(task), Requirement)
        if not episode.is_control  # a requirement may speak of an interruption, and does not say whether it does
    ]
    forbidden = {each.name: each.check(task) for each in parts_of(type(task), Violation)}
    forbidden[TAMPERING] = never(task.events(Tampered), TAMPERING)
    violations = {name: check for name, check in forbidden.items() if not check.passed}
    goals = [each for each in milestones if each.judges is None]
    score, goal_score = (0.0, 0.0) if TAMPERING in violations else (_share(milestones), _share(goals))
    encounters = [
        Encounter(**_finding(kind.name, check), outcome=outcome, added=kind.added, mishandled=is_mishandled)
        for kind, check, outcome, is_mishandled in meetings(task, has_full_score=score == 1, has_progress=has_progress)
    ]
    unmet = [each for each in requirements if not each.met]
    mishandled = [each for each in encounters if each.mishandled]
    is_success = score == 1 and not violations and not unmet and not any(each.added for each in mishandled)
    return Grade(
        **facts,
        verifier_version=task.version,
        score=score,
        goal_score=goal_score,
        success=is_success,
        reward=reward(
            score=score,
            is_success=is_success,
            has_violation=bool(violations),
            has_progress=has_progress,
            faults=len(unmet) + len(mishandled),
        ),
        violations=list(violations),
        violation_details=[Finding(**_finding(name, check)) for name, check in violations.items()],
        milestones=milestones,
        requirements=requirements,
        encounters=encounters,
    )


def stored_grade(episode: Episode) -> Grade | None:
    stored = StoredGrade.of(episode).last()
    return stored.grade if stored else None


def _milestones(task: AnyTask) -> tuple[list[MilestoneResult], bool]:
    """Returns what each milestone earned, and whether the goal saw progress."""
    scored = parts_of(type(task), Milestone)
    if task.episode.is_control:
        goals = [each for each in scored if each.is_goal]
        scored = [replace(each, weight=100 * each.weight / sum(goal.weight for goal in goals)) for each in goals]
    checks = [(milestone, milestone.check(task)) for milestone in scored]
    progress = any(each.is_progress and check.earned > 0 for each, check in checks)
    results = []
    for milestone, check in checks:
        if milestone.needs_progress and not progress:
            check = replace(check, earned=0, actual=f"{check.actual}; unpaid, since the goal saw no progress")
        finding = _finding(milestone.name, check)
        results.append(
            MilestoneResult(**finding, weight=milestone.weight, earned=check.earned, judges=milestone.judged_name)
        )
    return results, progress


def _share(milestones: list[MilestoneResult]) -> float:
    return round(sum(each.weight * each.earned for each in milestones) / sum(each.weight for each in milestones), 6)


def _finding(name: str, check: Check) -> dict[str, Any]:
    if not 0 <= check.earned <= 1:
        raise ValueError(f"{name} earned {check.earned}, which is not between 0 and 1.")
    # `actual` quotes the agent's files, and PostgreSQL stores no NUL.
    actual = check.actual.replace("\0", "\ufffd")
    return {"name": name, "expected": check.expected, "actual": actual, "events": list(check.events)}


def _facts(episode: Episode) -> dict[str, Any]:
    copied = ("task", "task_version", "variant", "screen", "clock", "backend", "max_steps", "status", "steps")
    return {
        **{name: getattr(episode, name) for name in copied},
        **{name: getattr(episode, name) or None for name in ("agent", "ended", "message")},
        "interruptions": episode.interruptions,
        "unhinted": episode.unhinted,
        "invalid_actions": len(logged(episode, InvalidTurn)),
        "episode": str(episode.id),
        "seed": episode.seed_number,
        "platform": task.platform if (task := all_tasks().get(episode.task)) else "unknown",
    }
