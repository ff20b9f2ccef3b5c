"""Every task inherits these tests: the reference scores 1, idling 0, and each mistake what it declares."""

import math
from collections.abc import Iterator, Sequence

from grading.parts import Milestone, Mistake
from grading.task import AnyGoal
from pesterbox.grades import Grade, ScreenKind
from pesterbox_server.runner.batch import Job
from pesterbox_server.runner.players import IDLE, MISTAKE, REFERENCE, mistake_of

SEEDS_WITH_MISTAKES = 2


def verification_jobs(
    task: type[AnyGoal], seeds: Sequence[int], screen: ScreenKind, *, mistakes: bool = True
) -> Iterator[Job]:
    for variant in task.variants:
        yield from (Job(task, seed, variant, REFERENCE, screen) for seed in seeds)
        yield from (Job(task, seed, variant, IDLE, screen) for seed in seeds[:SEEDS_WITH_MISTAKES])
    for mistake in task.parts(Mistake) if mistakes else ():
        yield from (
            Job(task, seed, mistake.variant, MISTAKE + mistake.name, screen) for seed in seeds[:SEEDS_WITH_MISTAKES]
        )


def surprise(job: Job, grade: Grade) -> str | None:
    """Returns how the grade differs from what the task declares."""
    if grade.score is None:
        return f"ended in error: {grade.error}"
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


def never_lost(task: type[AnyGoal], grades: Sequence[Grade]) -> list[str]:
    """Returns the milestones that no mistake loses, and so are never shown to be able to fail."""
    mistakes = (grade for grade in grades if grade.task == task.id and (grade.agent or "").startswith(MISTAKE))
    lost = {each.name for grade in mistakes for each in grade.milestones if each.earned < 1}
    return [milestone.name for milestone in task.parts(Milestone) if milestone.name not in lost]


def never_reached(task: type[AnyGoal], grades: Sequence[Grade]) -> list[str]:
    """Returns the checkpoints that the reference reaches in no variant, and where nothing would ever appear."""
    solved = (grade for grade in grades if grade.task == task.id and grade.agent == REFERENCE)
    reached = {name for grade in solved for name in grade.checkpoints}
    return [name for name in task.all_checkpoints() if name not in reached]
