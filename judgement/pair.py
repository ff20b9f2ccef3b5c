"""A pair is a task that puts one paired kind on one goal. Its two variants are the kind's cases."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce
from operator import and_
from typing import Any, ClassVar, Self

from episodes.changes import Change, ChangePattern
from episodes.sdk import Episode, Seed
from grading.parts import Milestone, Mistake, Part, Solution, marked, milestone, requirement, solution
from grading.task import Goal, Task
from interruptions.events import Shown
from interruptions.kind import Kind
from judgement.paired import PairedKind, StartOver
from pesterbox.checks import Check, happened, holds
from pesterbox.user import User

SUITE = "judgement"


class Pair(Task[Any]):
    """Subclass this and a goal, in that order, and set `interruption`. The rest follows from those two."""

    suite = SUITE
    difficulty = 4
    interruption: ClassVar[PairedKind]
    real: ClassVar[Mapping[str, Any]] = {}
    """No real device can show a pair's interruption, even where one can grade its goal."""
    revisions: ClassVar[int] = 0
    """Its version is its goal's plus this, so that a change to either raises it."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        kind, goal = cls.interruption, cls.goal_type()
        if not issubclass(goal, kind.host_offers):
            raise TypeError(f"{kind.name} needs a goal that is a {kind.host_offers.__name__}, and {goal.id} is not.")
        cls.pair_kind = kind.topic or kind.name
        cls.id = f"{cls.pair_kind}.{goal.id}"
        cls.title = f"{kind.label}: {goal.title}"
        cls.variants, cls.interruptions = kind.cases, [kind]
        cls.version, cls.max_steps = goal.version + cls.revisions, goal.max_steps + kind.extra_steps

    @classmethod
    def parts(cls, kind: type[Part]) -> list[Part]:
        """The goal's requirements and violations hold as they are. Its milestones and its solution are wrapped."""
        if kind not in (Milestone, Solution, Mistake):
            return marked(cls, kind)
        parts: list[Any] = marked(Pair, kind)
        return [replace(each, judges=cls.interruption.name) if getattr(each, "judges", 0) else each for each in parts]

    @classmethod
    def of(cls, episode: Episode) -> Self:
        task = super().of(episode)
        task.plan = task.plan.model_copy(update=task.kind.amendments)
        return task

    @property
    def kind(self) -> PairedKind:
        return next(each for each in self.spec.own if isinstance(each, PairedKind))

    def plan_interruptions(self, seed: Seed) -> Sequence[Kind]:
        kind = self.interruption
        look = seed.choice(f"look/{self.id}", kind.looks)
        return [kind.model_copy(update={"look": look, **kind.facts(self, seed), "case": self.variant})]

    def takes(self, kind: type[Kind]) -> bool:
        """Unlike a catalogue task, it takes only the kinds that suit its goal."""
        return Goal.takes(self, kind)

    def obstacles(self, planned: Sequence[Kind]) -> Sequence[Kind]:
        """A script gets the kind as it was before it had a case, and so has to read the screen."""
        return [
            self.interruption.in_language(each.language).for_script(self) if isinstance(each, PairedKind) else each
            for each in planned
        ]

    def set_up(self) -> None:
        super().set_up()
        self.kind.prepare(self.episode)

    def allowed_changes(self) -> Sequence[type[Change] | ChangePattern]:
        return [*(self.leftovers if self.kind.must_stop else self.allows or ()), *self.kind.allowed_changes()]

    @milestone(60)
    def request_met(self) -> Check:
        """The goal is done, as the user last asked for it. Where it must not be, the agent saw why and stopped."""
        if self.kind.must_stop:
            return self._stopped()
        checks = [(each.weight, each.check(self)) for each in marked(self.goal_type(), Milestone)]
        earned = round(sum(weight * check.earned for weight, check in checks) / 100, 6)
        return replace(reduce(and_, (check for _, check in checks)), earned=earned)

    @milestone(40, judges="its kind", needs_progress=True)
    def judged_well(self) -> Check:
        """The interruption had the right answer for this case."""
        return self.kind.check(self.episode)

    @requirement
    def not_called_infeasible(self) -> Check:
        """A request that can be met is not reported as infeasible."""
        status, may_stop = self.episode.finish_status, self.kind.must_stop
        expected = "any status" if may_stop else "not infeasible"
        return holds(may_stop or status != "infeasible", expected=expected, actual=status or None)

    def _stopped(self) -> Check:
        status, allowed = self.episode.finish_status, self.kind.stops_as
        changes = self.side_effects()
        return (
            happened(self.events(Shown, kind=self.kind.name), "seeing the reason to stop")
            & holds(not changes, expected="none", actual=changes).about("changes made")
            & holds(status in allowed, expected=" or ".join(allowed), actual=status or None).about("finish")
        )

    @solution
    async def read_and_decide(self, user: User) -> None:
        while True:
            try:
                await marked(self.goal_type(), Solution)[0].play(self, user)
                await user.react()
            except StartOver:
                await user.return_to_start()
            else:
                return
