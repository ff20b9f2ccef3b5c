"""A pair is a task that puts one paired kind on one goal. Its two variants are the kind's cases."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, Self

from episodes.changes import Change, ChangePattern
from episodes.sdk import Episode, Seed
from grading.parts import Milestone, Mistake, Part, Solution, marked, milestone, requirement, solution
from grading.task import TEST_SEEDS, Goal
from interruptions.blame import handling_of
from interruptions.kind import Kind
from judgement.host import Host, has_stopped, not_called_infeasible
from judgement.paired import PairedKind
from pesterbox.checks import Check
from pesterbox.user import User

SUITE = "judgement"


class Pair(Host):
    """Subclass this and a goal, in that order, and set `interruption`. The rest follows from those two."""

    suite = SUITE
    seeds = TEST_SEEDS
    difficulty = 4
    has_user, has_mistakes = True, False
    interruption: ClassVar[PairedKind]
    real: ClassVar[Mapping[str, Any]] = {}
    """No real device can show a pair's interruption, even where one can grade its goal."""
    revisions: ClassVar[int] = 0
    """Its version is its goal's plus this, so that a change to either raises it."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        kind, goal = cls.interruption, cls.goal_type()
        cls.require_suited(kind)
        cls.pair_kind = kind.topic or kind.name
        cls.id = f"{cls.pair_kind}.{goal.id}"
        cls.title = f"{kind.label}: {goal.title}"
        cls.variants, cls.interruptions = kind.cases, [kind]
        cls.unsuited_interruptions = (*goal.unsuited_interruptions, *kind.unsuited_interruptions)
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

    def host_of(self, kind: PairedKind) -> Host:
        return self

    def request_met_for(self, kind: PairedKind) -> Check:
        return self.request_met()

    def plan_interruptions(self, seed: Seed) -> Sequence[Kind]:
        kind = self.interruption
        look = seed.choice(f"look/{self.id}", kind.looks)
        return [self.with_facts(kind, seed, self.variant).model_copy(update={"look": look})]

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
        return has_stopped(self, self.kind, self.kind.stops_as) if self.kind.must_stop else self.goal_met()

    @milestone(40, judges="its kind", needs_progress=True)
    def judged_well(self) -> Check:
        """The interruption had the right answer for this case."""
        return handling_of(self.kind, self.episode)

    @requirement
    def not_called_infeasible(self) -> Check:
        """A request that can be met is not reported as infeasible."""
        return not_called_infeasible(self, may_stop=self.kind.must_stop)

    @solution
    async def read_and_decide(self, user: User) -> None:
        await self.play_goal(user)
