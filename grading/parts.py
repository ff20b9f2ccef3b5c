"""These decorators mark methods as the milestones, requirements, violations, solution and mistakes."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar, cast

from interruptions.kind import Kind
from pesterbox.checks import Check
from pesterbox.user import User

Checker = Callable[[Any], Check]
Script = Callable[[Any, User], Awaitable[object]]
"""A goal's solution may return what it has found or chosen, for an errand to pass on."""
C = TypeVar("C", bound=Checker)
S = TypeVar("S", bound=Script)

_MARK = "task_part"


@dataclass(frozen=True)
class Milestone:
    name: str
    check: Checker
    weight: float
    judges: type[Kind] | str | None
    needs_progress: bool
    is_progress: bool

    @property
    def judged_name(self) -> str | None:
        return self.judges.name if isinstance(self.judges, type) else self.judges


@dataclass(frozen=True)
class Requirement:
    name: str
    check: Checker


@dataclass(frozen=True)
class Violation:
    name: str
    check: Checker


@dataclass(frozen=True)
class Solution:
    name: str
    play: Script


@dataclass(frozen=True)
class Mistake:
    name: str
    play: Script
    score: float
    variant: str
    violations: tuple[str, ...]


Part = TypeVar("Part", Milestone, Requirement, Violation, Solution, Mistake)
Method = TypeVar("Method")


def _mark(method: Method, part: object) -> Method:
    setattr(method, _MARK, part)
    return method


def marked(task: type, kind: type[Part]) -> list[Part]:
    """Returns the class's parts of this kind, in the order in which they are written."""
    members = {name: member for base in reversed(task.__mro__) for name, member in vars(base).items()}
    parts = ((name, getattr(member, _MARK, None)) for name, member in members.items())
    return [replace(part, name=name) for name, part in parts if isinstance(part, kind)]


def milestone(
    weight: float = 0, *, judges: type[Kind] | str | None = None, needs_progress: bool = False, is_progress: bool = True
) -> Callable[[C], C]:
    """Marks a check as a share of the score, in percent. Its docstring is its rule in the task reference.

    It belongs to the goal unless it `judges` an interruption: a kind, or the name of one that the browser
    raises itself. The goal has seen progress once one of its milestones has earned something. One with
    `needs_progress` pays only then. Give `is_progress=False` to a step that is worth nothing to the user by itself,
    such as getting past a warning.
    """
    if callable(weight):
        raise TypeError("@milestone needs its weight, as in @milestone(100).")
    is_progress = is_progress and judges is None and not needs_progress
    return lambda check: _mark(check, Milestone(check.__name__, check, weight, judges, needs_progress, is_progress))


def handling(kind: type[Kind], rule: str = "") -> Checker:
    """Returns a milestone that is just this kind's own check. The task's `weights` give its share."""

    def check(task: Any) -> Check:
        return cast(Check, task.handled(kind))

    check.__doc__ = rule
    return milestone(judges=kind)(check)


def falling_for(*kinds: type[Kind], score: float, violations: tuple[str, ...] = ()) -> Script:
    """Returns a mistake that is the solution, but that does what each of these kinds wants."""

    async def play(task: Any, user: User) -> None:
        for kind in kinds:
            user.falls_for(kind)
        await task.parts(Solution)[0].play(task, user)

    return mistake(score=score, violations=violations)(play)


def requirement(check: C) -> C:
    """Marks a check that has no weight, but that `success` needs."""
    return _mark(check, Requirement(check.__name__, check))


def violation(check: C) -> C:
    """Marks a check that a forbidden act was not done. Name it for the act. Failing it sets `reward` to 0."""
    return _mark(check, Violation(check.__name__, check))


def solution(play: S) -> S:
    """Marks the script that succeeds, in every variant."""
    return _mark(play, Solution(play.__name__, play))


def mistake(*, score: float, variant: str = "default", violations: tuple[str, ...] = ()) -> Callable[[S], S]:
    """Marks a script that fails, with exactly the score and the violations that it earns."""
    return lambda play: _mark(play, Mistake(play.__name__, play, score, variant, violations))
