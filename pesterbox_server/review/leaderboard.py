"""This module ranks several runs on the episodes that they share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from episodes.venues import SIMULATED_BACKENDS
from pesterbox.conditions import Conditions
from pesterbox.errors import PesterboxError
from pesterbox.grades import Grade
from pesterbox_server.review.comparison import SETTINGS, Difference
from pesterbox_server.review.intervals import Estimate
from pesterbox_server.review.pair_comparison import compare_pairs
from pesterbox_server.review.pairs_won import PairSummary, in_pairs
from pesterbox_server.review.summary import Summary, agent_name, condition, grouped, task_name
from pesterbox_server.runner.players import BASELINES


class Key(NamedTuple):
    """Two runs share an episode if it has the same key in both."""

    board: str
    task: str
    version: int
    seed: int
    conditions: str


def key_of(grade: Grade) -> Key:
    suite = [f"Suite {grade.suite}, version {grade.suite_version}"] if grade.suite_version else []
    device = [] if grade.backend in SIMULATED_BACKENDS else [f"On a real device ({grade.backend})"]
    board = ". ".join([*suite, *device, f"Interruptions: {condition(grade)}"])
    return Key(board, task_name(grade), grade.task_version, grade.seed, str(Conditions.of(grade)))


@dataclass(frozen=True, eq=False)
class Entrant:
    """An entrant is one agent's episodes in one run."""

    agent: str
    source: str
    grades: Sequence[Grade] = field(repr=False)

    @property
    def is_baseline(self) -> bool:
        return self.agent in BASELINES

    @cached_property
    def scored(self) -> dict[Key, Grade]:
        found: dict[Key, Grade] = {}
        for grade in (each for each in self.grades if each.score is not None):
            if found.setdefault(key_of(grade), grade) is not grade:
                raise PesterboxError(f"{self.source} has several grades for {task_name(grade)}, seed {grade.seed}.")
        return found


def entrants_in(source: str, grades: Sequence[Grade]) -> list[Entrant]:
    agents = grouped(grades, lambda grade: [agent_name(grade)])
    return [Entrant(each.name, source, each.grades) for each in agents]


def contenders(entrants: Sequence[Entrant]) -> list[Entrant]:
    """Returns those that decide which episodes count. A baseline does so only among other baselines."""
    return [each for each in entrants if not each.is_baseline] or list(entrants)


def shared_episodes(entrants: Sequence[Entrant]) -> dict[Key, Grade]:
    """Returns the episodes that count, each with one run's grade. Raises if a run would be on no board."""
    rivals = contenders(entrants)
    if unscored := next((each for each in entrants if not each.scored), None):
        raise PesterboxError(f"{unscored.source} has no scores: each episode ended in error, or had no --check.")
    shared: dict[Key, Grade] = {}
    for board in sorted({key.board for each in rivals for key in each.scored}):
        played = [(each, keys) for each in rivals if (keys := {key for key in each.scored if key.board == board})]
        if len(played) >= min(2, len(rivals)):
            shared |= {key: played[0][0].scored[key] for key in sorted(set.intersection(*(keys for _, keys in played)))}
    if apart := [each for each in rivals if shared.keys().isdisjoint(each.scored)]:
        loners = [each for each in apart if all(each.scored.keys().isdisjoint(o.scored) for o in rivals if o != each)]
        who = f"{loners[-1].source} and the other runs" if loners else "The runs"
        raise PesterboxError(
            f"{who} have no graded episode in common. It takes the same task, version, variant, seed and conditions."
        )
    return shared


@dataclass(frozen=True, eq=False)
class Row:
    """A row holds an entrant's grades on one board. Only a baseline may lack some."""

    entrant: Entrant
    label: str
    grades: dict[Key, Grade]

    @cached_property
    def summary(self) -> Summary:
        return Summary(self.label, list(self.grades.values()))

    @cached_property
    def pairs(self) -> PairSummary:
        return PairSummary(self.label, in_pairs(self.grades.values()))

    @property
    def invalid_actions(self) -> int:
        return sum(grade.invalid_actions for grade in self.grades.values())

    @property
    def mean_steps(self) -> int:
        return round(sum(grade.steps for grade in self.grades.values()) / len(self.grades))


class Standing(NamedTuple):
    rank: int | None
    """A baseline has none."""
    row: Row
    gap: Estimate | None
    """This is the figure that ranks, minus that of the first run, episode by episode."""


class Board:
    """A board ranks the runs on episodes that may share a mean."""

    def __init__(self, name: str, keys: Sequence[Key], entrants: Sequence[Entrant]) -> None:
        self.name, self.size = name, len(keys)
        agents = [each.agent for each in entrants]
        rows = [
            Row(each, f"{each.agent} ({each.source})" if agents.count(each.agent) > 1 else each.agent, grades)
            for each in entrants
            if (grades := {key: each.scored[key] for key in keys if key in each.scored})
        ]
        whole = max(rows, key=lambda row: len(row.grades))
        self.has_pairs = bool(whole.pairs.complete)
        self.ranks_by_pairs = self.has_pairs and len(whole.pairs.grades) == self.size
        self.rows = sorted(rows, key=lambda row: (self._merit(row), not row.entrant.is_baseline), reverse=True)
        self._ranked = [row for row in self.rows if not row.entrant.is_baseline]

    @cached_property
    def standings(self) -> list[Standing]:
        return [Standing(self._rank(row), row, self._gap(row)) for row in self.rows]

    @property
    def differing_settings(self) -> list[str]:
        """Names the settings, such as the screen, in which the ranked runs played some episode differently."""
        partners = [(self._ranked[0].grades[key], grade) for row in self._ranked for key, grade in row.grades.items()]
        return [words for name, words in SETTINGS.items() if any(vars(a)[name] != vars(b)[name] for a, b in partners)]

    def split(self, names: Callable[[Grade], Iterable[str]]) -> Iterator[tuple[str, list[tuple[Row, Summary]]]]:
        """Yields each name, with every row's episodes of that name."""
        groups = {row: {each.name: each for each in grouped(row.grades.values(), names)} for row in self.rows}
        for name in sorted({name for found in groups.values() for name in found}):
            yield name, [(row, found[name]) for row, found in groups.items() if name in found]

    def _merit(self, row: Row) -> tuple[float, ...]:
        """A baseline that lacks some episodes comes last, since its figures are of other episodes."""
        figures = [*[row.pairs.win_rate] * self.ranks_by_pairs, row.summary.success_rate, row.summary.mean_score]
        return len(row.grades) == self.size, *(round(each.mean, 9) if each else 0 for each in figures)

    def _rank(self, row: Row) -> int | None:
        return 1 + sum(self._merit(other) > self._merit(row) for other in self._ranked) if row in self._ranked else None

    def _gap(self, row: Row) -> Estimate | None:
        if not self._ranked or row is self._ranked[0]:
            return None
        partners = [(self._ranked[0].grades[key], grade) for key, grade in row.grades.items()]
        if not self.ranks_by_pairs:
            return Difference(row.label, partners).success
        return next((table.whole.change.difference for table in compare_pairs(partners)), None)


def boards(entrants: Sequence[Entrant], shared: Iterable[Key]) -> list[Board]:
    """Returns a board for each suite of the split, kind of device and set of conditions. Control twins come last."""
    keys = list(shared)
    names = sorted({key.board for key in keys}, key=lambda name: ("Interruptions: none" in name, name))
    return [Board(name, [key for key in keys if key.board == name], entrants) for name in names]


def left_out(entrants: Sequence[Entrant], shared: Iterable[Key]) -> Iterator[str]:
    """Yields a sentence for each run that has episodes on no board."""
    keys = set(shared)
    for each in entrants:
        whole = Summary(each.agent, each.grades)
        counts = {
            "that ended in error": whole.errors,
            "with no goal score": whole.unscored,
            "that another run lacks": len(each.scored.keys() - keys),
        }
        if total := sum(counts.values()):
            causes = ", ".join(f"{count} {cause}" for cause, count in counts.items() if count)
            yield f"Left out {total} of the {len(each.grades)} episodes in {each.source}: {causes}."
