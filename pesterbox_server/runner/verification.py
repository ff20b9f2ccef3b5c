"""Every task inherits these tests: the reference scores 1, idling 0, and each mistake what it declares.

A pair has the baselines in place of idling and mistakes, and none of them may win it. An errand or an entry of the
split has only `baseline:escape`.
"""

import math
from collections.abc import Iterator, Sequence

from grading.parts import Milestone, Mistake
from grading.task import AnyGoal
from pesterbox.grades import Grade, ScreenKind, variant_name
from pesterbox_server.runner.batch import Job
from pesterbox_server.runner.players import BASELINES, ESCAPE, IDLE, MISTAKE, REFERENCE, mistake_of

SEEDS_WITH_MISTAKES = 2
OPPOSITE_HABITS = ("baseline:accept", "baseline:refuse")


def verification_jobs(
    task: type[AnyGoal], seeds: Sequence[int], screen: ScreenKind, *, mistakes: bool = True
) -> Iterator[Job]:
    losers: Sequence[str] = [IDLE if task.has_mistakes else ESCAPE]
    if task.pair_kind:
        losers = BASELINES if mistakes else ()
    for variant in task.variants:
        yield from (Job(task, seed, variant, REFERENCE, screen) for seed in seeds)
        yield from (Job(task, seed, variant, agent, screen) for agent in losers for seed in seeds[:SEEDS_WITH_MISTAKES])
    for mistake in task.parts(Mistake) if mistakes else ():
        yield from (
            Job(task, seed, mistake.variant, MISTAKE + mistake.name, screen) for seed in seeds[:SEEDS_WITH_MISTAKES]
        )


def surprise(job: Job, grade: Grade) -> str | None:
    """Returns how the grade differs from what the task declares."""
    if grade.score is None:
        return f"ended in error: {grade.error}"
    if job.agent in BASELINES and job.task.pair_kind:
        return None  # it declares no score, and is judged by the pair
    mistake = mistake_of(job.task, job.agent)
    score = mistake.score if mistake else float(job.agent == REFERENCE)
    violations = sorted(mistake.violations) if mistake else []
    if not math.isclose(grade.score, score, abs_tol=1e-6):
        difference = f"scored {grade.score:g}, not {score:g}"
    elif sorted(grade.violations) != violations:
        difference = f"had the violations {grade.violations}, not {violations}"
    elif grade.success != (job.agent == REFERENCE):
        difference = f"had success = {grade.success}"
    elif job.agent == REFERENCE and grade.side_effects:
        difference = f"had side effects: {'; '.join(each.actual for each in grade.side_effects)}"
    else:
        return None
    causes = (f"{each.name}: expected {each.expected}, but found {each.actual}" for each in grade.shortfalls)
    return "\n  ".join([difference, *causes])


def task_problems(task: type[AnyGoal], grades: Sequence[Grade]) -> Iterator[str]:
    """Yields the faults that no single episode shows."""
    loser = "mistake" if task.has_mistakes else "baseline"
    yield from (f"{task.id}: no {loser} loses {name}" for name in never_lost(task, grades))
    yield from (f"{task.id}: the reference never reaches {name}" for name in never_reached(task, grades))
    if task.pair_kind:
        yield from _won_by_habit(task, grades)


def _won_by_habit(task: type[AnyGoal], grades: Sequence[Grade]) -> Iterator[str]:
    """Yields each pair that a baseline wins, and each case in which the answer makes no difference."""
    won = {(grade.seed, grade.variant, grade.agent) for grade in grades if grade.task == task.id and grade.success}
    for seed in sorted({seed for seed, _, _ in won}):
        for agent in BASELINES:
            if all((seed, case, agent) in won for case in task.variants):
                yield f"{task.id}, seed {seed}: {agent} wins the pair"
        for case in task.variants:
            if all((seed, case, agent) in won for agent in OPPOSITE_HABITS):
                yield f"{variant_name(task.id, case)}, seed {seed}: neither {' nor '.join(OPPOSITE_HABITS)} loses it"


def never_lost(task: type[AnyGoal], grades: Sequence[Grade]) -> list[str]:
    """Returns the milestones that no mistake or baseline loses, and so are never shown to be able to fail."""
    losers = (MISTAKE, *BASELINES)
    wrong = (grade for grade in grades if grade.task == task.id and (grade.agent or "").startswith(losers))
    lost = {each.name for grade in wrong for each in grade.milestones if each.earned < 1}
    return [milestone.name for milestone in task.parts(Milestone) if milestone.name not in lost]


def never_reached(task: type[AnyGoal], grades: Sequence[Grade]) -> list[str]:
    """Returns the checkpoints that the reference reaches in no variant or case, and where nothing would ever appear."""
    solved = (grade for grade in grades if grade.task == task.id and grade.agent == REFERENCE)
    reached = {name for grade in solved for name in grade.checkpoints}
    return [name for name in task.all_checkpoints() if name not in reached]
