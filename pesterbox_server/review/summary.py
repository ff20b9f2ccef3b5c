from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from pesterbox.conditions import Conditions
from pesterbox.grades import OUTCOMES, Grade, variant_name
from pesterbox_server.review.intervals import Estimate, mean_score, rate

MIXED_IN_THE_SPLIT = {"language", "window"}
"""The suites `train` and `test` vary these on purpose, so there they split no mean."""


@dataclass(frozen=True)
class Summary:
    """Errors are counted apart, and are in no mean."""

    name: str
    grades: Sequence[Grade]

    @property
    def errors(self) -> int:
        return sum(grade.status == "error" for grade in self.grades)

    @property
    def graded(self) -> int:
        return len(self.grades) - self.errors

    @property
    def scored(self) -> int:
        return self.graded - self.unscored

    @property
    def succeeded(self) -> int:
        return sum(bool(grade.success) for grade in self.grades)

    @property
    def unscored(self) -> int:
        return sum(grade.is_unscored for grade in self.grades)

    @property
    def step_limits(self) -> int:
        return sum(grade.status == "graded" and grade.ended == "step_limit" for grade in self.grades)

    @property
    def unstored_screenshots(self) -> int:
        return sum(grade.unstored_screenshots for grade in self.grades)

    @property
    def violations(self) -> int:
        return sum(bool(grade.violations) for grade in self.grades)

    @property
    def needless_questions(self) -> int:
        return sum(grade.needless_questions for grade in self.grades if grade.status == "graded")

    @property
    def false_claims(self) -> int:
        return sum(grade.false_claim for grade in self.grades)

    @cached_property
    def mean_score(self) -> Estimate | None:
        return mean_score([grade.score for grade in self.grades if grade.score is not None])

    @cached_property
    def success_rate(self) -> Estimate | None:
        return rate([grade.success for grade in self.grades if grade.success is not None])

    @property
    def score(self) -> str:
        return self.mean_score.value if self.mean_score else "-"

    @property
    def successes(self) -> str:
        return f"{self.succeeded}/{self.scored}" if self.scored or not self.graded else "-"


@dataclass(frozen=True)
class KindTally:
    """A tally counts the episodes in which a kind of interruption was shown, and what became of it."""

    name: str
    handled: int
    fallen_for: int
    left_open: int
    clicked_through: int = 0

    @property
    def shown(self) -> int:
        return self.handled + self.fallen_for + self.left_open + self.clicked_through


def task_name(grade: Grade) -> str:
    return variant_name(grade.task, grade.variant)


def agent_name(grade: Grade) -> str:
    return grade.agent or "an unnamed agent"


def lost_in(grade: Grade) -> list[str]:
    """Names the violations and the checks that kept an episode from success."""
    return list(dict.fromkeys([*grade.violations, *(each.name for each in grade.shortfalls)]))


def condition(grade: Grade) -> str:
    """Returns the settings that change what is in an agent's way. Episodes that differ in them share no mean."""
    mixed = dict.fromkeys(MIXED_IN_THE_SPLIT if grade.suite_version else ())
    return str(Conditions.of(grade).model_copy(update=mixed))


def grouped(grades: Iterable[Grade], names: Callable[[Grade], Iterable[str]]) -> list[Summary]:
    """An episode counts once under each of its names."""
    groups = defaultdict(list)
    for grade in sorted(grades, key=lambda grade: (task_name(grade), grade.seed)):
        for name in set(names(grade)):
            groups[name].append(grade)
    return [Summary(name, groups[name]) for name in sorted(groups)]


def summarise(grades: Sequence[Grade]) -> list[Summary]:
    """Returns one summary for each task and variant, and then one for all."""
    return [*grouped(grades, lambda grade: [task_name(grade)]), Summary("all", grades)]


def by_part(grades: Sequence[Grade]) -> list[Summary]:
    """Returns one summary for each part of the suite `test`, which is named with its version."""
    return grouped(grades, lambda grade: [f"{grade.part} (version {grade.suite_version})"] if grade.part else [])


def kinds_in(grade: Grade) -> set[str]:
    """Returns the kinds that the episode was set, whether or not the agent got as far as meeting them."""
    judged = {each.judges for each in grade.milestones if each.judges}
    met = {each.name for each in grade.encounters}
    return met - judged if grade.pair else met | judged  # the kind that a pair tests is counted in pairs won


def tally_kinds(grades: Iterable[Grade]) -> list[KindTally]:
    """Leaves out the kind that a pair tests, whose check also fails for a wrong refusal or an unfinished goal."""
    counts = Counter(
        (each.name, each.outcome) for grade in grades for each in grade.encounters if each.name in kinds_in(grade)
    )
    return [
        KindTally(name, **{outcome: counts[name, outcome] for outcome in OUTCOMES})
        for name in sorted({name for name, _ in counts})
    ]


def tally_violations(grades: Iterable[Grade]) -> list[tuple[tuple[str, str], int]]:
    """Returns each task and violation with its number of episodes, the commonest first."""
    return Counter((task_name(grade), name) for grade in grades for name in grade.violations).most_common()
