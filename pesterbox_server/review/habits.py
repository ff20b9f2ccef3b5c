"""This module counts the ways in which an agent wastes steps, or misleads its user."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

from pesterbox.grades import Grade
from pesterbox_server.review.comparison import Pair

LOOPS, TAKEN_CLICKS = "Loops", "Clicks that an interruption took"
HABITS: dict[str, Callable[[Grade], int]] = {
    "Invalid actions": lambda grade: grade.invalid_actions,
    LOOPS: lambda grade: grade.loops,
    TAKEN_CLICKS: lambda grade: grade.taken_clicks,
    "False claims of success": lambda grade: grade.false_claim,
    "Needless questions": lambda grade: grade.needless_questions,
}
EFFORTS: dict[str, Callable[[Grade], int]] = {
    "Steps": lambda grade: grade.steps,
    "Tokens read": lambda grade: grade.input_tokens,
    "Tokens written": lambda grade: grade.output_tokens,
}


@dataclass(frozen=True)
class Habit:
    name: str
    times: int
    episodes: int


@dataclass(frozen=True)
class Effort:
    """An effort is a mean over some interrupted episodes, and the same over their control twins."""

    name: str
    pairs: int
    interrupted: float
    twin: float

    @property
    def extra(self) -> str:
        return f"{self.interrupted / self.twin - 1:+z.0%}" if self.twin else "-"


def count_habits(grades: Sequence[Grade]) -> list[Habit]:
    graded = [grade for grade in grades if grade.status == "graded"]
    counts = {name: [*map(count, graded)] for name, count in HABITS.items()}
    return [Habit(name, sum(each), sum(map(bool, each))) for name, each in counts.items()]


def efforts_against_twins(pairs: Sequence[Pair]) -> list[Effort]:
    """Takes only the pairs in which both episodes did the job, since giving up saves steps."""
    done = [pair for pair in pairs if all(grade.goal_score == 1 for grade in pair)]
    return [
        Effort(name, len(done), fmean(count(first) for first, _ in done), fmean(count(twin) for _, twin in done))
        for name, count in EFFORTS.items()
        if any(count(grade) for pair in done for grade in pair)
    ]
