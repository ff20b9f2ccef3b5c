"""This module pairs two sets of grades by task, variant and seed."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from pesterbox.conditions import spell_looks
from pesterbox.errors import PesterboxError
from pesterbox.grades import Grade
from pesterbox.wording import counted
from pesterbox_server.review.intervals import Estimate, mean_difference
from pesterbox_server.review.pair_comparison import compare_pairs
from pesterbox_server.review.summary import Summary, condition, grouped, task_name

Pair = tuple[Grade, Grade]

SETTINGS = {
    "task_version": "task versions",
    "verifier_version": "verifier versions",
    "screen": "screens",
    "clock": "clocks",
    "backend": "backends",
    "max_steps": "step budgets",
    "interruptions": "interruptions",
    "unhinted": "unhinted settings",
    "looks": "chosen looks",
    "timing": "timings",
    "language": "languages",
    "window": "window sizes",
    "browser": "browsers",
}
MAX_TASKS_NAMED = 5
MAX_VALUES_NAMED = 2


@dataclass(frozen=True)
class Difference:
    """A difference is the second of each pair minus the first."""

    name: str
    pairs: Sequence[Pair]

    @property
    def sides(self) -> list[Summary]:
        return [Summary(self.name, side) for side in zip(*self.pairs, strict=True)]

    @property
    def score(self) -> Estimate | None:
        return self._of(lambda grade: grade.score)

    @property
    def success(self) -> Estimate | None:
        return self._of(lambda grade: grade.success)

    @property
    def goal_score(self) -> Estimate | None:
        return self._of(lambda grade: grade.goal_score)

    def _of(self, figure: Callable[[Grade], float | None]) -> Estimate | None:
        figures = [(figure(first), figure(second)) for first, second in self.pairs]
        return mean_difference(
            [second - first for first, second in figures if None is not first and None is not second]
        )


def by_task(pairs: Sequence[Pair]) -> list[Difference]:
    """Returns one difference for each task and variant, and then one for all."""
    groups = defaultdict(list)
    for pair in pairs:
        groups[task_name(pair[0])].append(pair)
    return [*(Difference(name, groups[name]) for name in sorted(groups)), Difference("all", pairs)]


def interruption_cost(interrupted: Sequence[Grade], everything: Sequence[Grade]) -> list[Difference]:
    """Compares each episode with its control twin, if that was played. The cost is the difference in `goal_score`."""

    def twin_key(grade: Grade) -> tuple[object, ...]:
        return *_key(grade), grade.task_version, grade.agent, grade.screen, grade.clock, grade.window, grade.browser

    def closest_twin(grade: Grade) -> Grade:
        """Any will do, since a twin has no hints to leave out, and only its goal's interruptions to come late."""
        latest_first = reversed(twins[twin_key(grade)])
        return max(latest_first, key=lambda twin: (twin.timing == grade.timing, twin.unhinted == grade.unhinted))

    twins = defaultdict(list)
    for grade in _scored(everything):
        if grade.interruptions == "none":
            twins[twin_key(grade)].append(grade)
    pairs = [
        (grade, closest_twin(grade))
        for grade in _scored(interrupted)
        if grade.interruptions != "none" and twin_key(grade) in twins
    ]
    pairs = [pair for pair in pairs if not _is_its_own_twin(*pair)]
    return by_task(pairs) if pairs else []


def _is_its_own_twin(grade: Grade, twin: Grade) -> bool:
    """A task that has only its goal's interruptions has nothing to cost it, and would pull the mean towards 0."""
    first, second = ([each.name for each in (*one.milestones, *one.encounters)] for one in (grade, twin))
    return grade.interruptions == "default" and bool(first) and first == second


class Comparison:
    def __init__(self, first: Sequence[Grade], second: Sequence[Grade]) -> None:
        self.sides = {"A": first, "B": second}
        # A run with one setting pairs with any other. Where a run has several, each pairs with its like.
        is_mixed = any(len(grouped(side, lambda grade: [condition(grade)])) > 1 for side in (first, second))
        a, b = (_indexed(name, side, is_mixed) for name, side in self.sides.items())
        self.pairs = [(a[key], b[key]) for key in a if key in b]
        if not self.pairs:
            if any(grade.is_unscored for grade in (*first, *second)):
                raise PesterboxError("A run with no --check has no scores to compare. Its report has its conduct.")
            shared = "task, variant, seed and interruption settings" if is_mixed else "task, variant and seed"
            raise PesterboxError(f"The two runs have no graded episodes with the same {shared}.")
        self.missing = len(a) - len(self.pairs)
        """A has a score for this many episodes that B lacks, or ended in error."""
        self.pairs_won = compare_pairs(self.pairs)
        played = {(grade.pair, condition(grade) if is_mixed else "") for grade in (*first, *second) if grade.pair}
        self.incomplete_pairs = len(played) - sum(len(table.whole.a.complete) for table in self.pairs_won)

    @property
    def differences(self) -> list[Difference]:
        return by_task(self.pairs)

    @property
    def cost(self) -> Estimate | None:
        """This is the interruption cost, if one run holds the control twins of the other."""
        paired = [grade for pair in self.pairs for grade in pair]
        costs = interruption_cost(paired, paired) if len({grade.interruptions for grade in paired}) == 2 else []
        return costs[-1].goal_score if costs else None

    @property
    def is_one_run(self) -> bool:
        return all(first.episode and first.episode == second.episode for first, second in self.pairs)

    def warnings(self) -> Iterator[str]:
        if self.is_one_run:
            yield "A and B are the very same episodes."
        for field, plural in SETTINGS.items():
            tasks = defaultdict(set)
            for first, second in self.pairs:
                if (values := (_setting(first, field), _setting(second, field)))[0] != values[1]:
                    tasks[values].add(first.task)
            named = [*tasks.items()][:MAX_VALUES_NAMED]
            for (in_a, in_b), names in named:
                where = ", ".join(sorted(names)) if len(names) <= MAX_TASKS_NAMED else f"{len(names)} tasks"
                yield f"The {plural} differ: {in_a} in A and {in_b} in B, on {where}."
            if others := {name for _, names in [*tasks.items()][len(named) :] for name in names}:
                yield f"The {plural} differ on {counted(len(others), 'more task')} too."
        for name, side in self.sides.items():
            graded = len(_scored(side))
            if unscored := sum(grade.is_unscored for grade in side):
                yield f"{unscored} of {name}'s episodes have no goal score, and are left out."
            if errors := len(side) - graded - unscored:
                yield f"{errors} of {name}'s episodes ended in error, and are left out."
            if unpaired := graded - len(self.pairs):
                yield f"{unpaired} of {name}'s episodes have no graded partner, and are left out."
        if self.incomplete_pairs:
            yield f"Pairs won leaves out {counted(self.incomplete_pairs, 'pair')} that A or B did not complete."


def _setting(grade: Grade, field: str) -> object:
    return (",".join(spell_looks(grade.looks)) or "none") if field == "looks" else getattr(grade, field)


def _key(grade: Grade) -> tuple[object, ...]:
    return grade.task, grade.variant, grade.seed


def _scored(grades: Sequence[Grade]) -> list[Grade]:
    """Leaves out the errors, and the episodes that report conduct alone."""
    return [grade for grade in grades if grade.score is not None]


def _indexed(name: str, grades: Sequence[Grade], is_mixed: bool) -> dict[tuple[object, ...], Grade]:
    """Keeps the newest of a task that was played at several versions."""
    index: dict[tuple[object, ...], Grade] = {}
    for grade in sorted(_scored(grades), key=lambda grade: grade.task_version):
        key = (*_key(grade), condition(grade) if is_mixed else "")
        if key in index and index[key].task_version == grade.task_version:
            raise PesterboxError(
                f"{name} has several grades for {task_name(grade)}, seed {grade.seed}, so they can't be paired. "
                "Compare runs of one agent and one screen each."
            )
        index[key] = grade
    return index
