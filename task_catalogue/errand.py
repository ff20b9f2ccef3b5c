"""An errand is a long task that chains goals on several sites or apps, where one's result feeds the next."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import Any, ClassVar, Self

from pydantic import BaseModel, create_model

from episodes.changes import Change
from episodes.sdk import Episode, Seed
from grading.composing import STEPS_FOR_EACH_ADDED
from grading.parts import Milestone, Part, Requirement, Violation, marked, requirement, solution
from grading.task import TEST_SEEDS, Task, Told
from interruptions.checkpoints import attached, formatted
from interruptions.kind import Kind
from judgement.host import Host, has_stopped, not_called_infeasible
from judgement.paired import PairedKind
from pesterbox.checks import Check
from pesterbox.user import User
from pesterbox.wording import fields_in
from task_catalogue.drawing import draw_kinds, suited_kinds, with_drawn_look
from task_catalogue.leg import Leg

SUITE = "errands"
WEIGHT_OF_JUDGEMENT = 20
OVERLAPPING_KINDS = {
    "sign-in-again": "session-expiry",
    "cookie-preference": "cookie-wall",
    "newsletter-preference": "newsletter",
}
"""An errand that has the first of one of these is not given the second, which would ask the same question."""


class Errand(Task[Any]):
    """A subclass sets its `id`, `title` and `legs`. The rest follows from those.

    Each leg also meets one ordinary kind, which the seed draws, as it does each paired kind's case and every look.
    """

    suite = SUITE
    seeds = TEST_SEEDS
    difficulty = 5
    has_user, has_mistakes = True, False
    legs: ClassVar[Mapping[str, Leg]]
    revisions: ClassVar[int] = 0
    """Its version is the sum of its goals' plus this, so that a change to any raises it."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        goals = [leg.goal for leg in cls.legs.values()]
        first = next((goal for goal in goals if "browser" in goal.displays), goals[0])
        cls.start, cls.platform, cls.screens = first.start, first.platform, first.screens
        cls.displays = tuple(dict.fromkeys(name for goal in (first, *goals) for name in goal.displays))
        if on_a_device := next((goal for goal in goals if goal.device), None):
            cls.device, cls.backend = on_a_device.device, on_a_device.backend
        cls.goal = " ".join(leg.instruction(name) for name, leg in cls.legs.items())
        cls.interruptions = [
            kind.model_copy(update={"leg": name}) for name, leg in cls.legs.items() for kind in leg.kinds
        ]
        cls.version = sum(goal.version for goal in goals) + cls.revisions
        cls.max_steps = sum(goal.max_steps + STEPS_FOR_EACH_ADDED for goal in goals) + sum(
            kind.extra_steps for kind in cls._paired()
        )
        for kind in cls._paired():
            cls.legs[kind.leg].host_type.require_suited(kind)

    @solution
    async def do_each_leg(self, user: User) -> None:
        results: dict[str, str] = {}
        for name, leg in self.legs.items():
            vars(self.hosts[name].plan).update(leg.fed_from(results))
            results[name] = await leg.play(self.hosts[name], user)

    # Planning

    @classmethod
    @cache
    def plan_type(cls) -> type[BaseModel]:
        fields: dict[str, Any] = {name: leg.goal.plan_type() for name, leg in cls.legs.items()}
        return create_model("Plan", **fields)

    def make_plan(self, seed: Seed) -> BaseModel:
        plans, results = {}, dict[str, str]()
        for name, leg in self.legs.items():
            plans[name] = leg.goal.planned(seed).plan.model_copy(update=leg.fed_from(results))
            results[name] = leg.result_in(plans[name])
        return self.plan_type()(**plans)

    @cached_property
    def hosts(self) -> dict[str, Host]:
        """These are the legs' goals, each with its part of the plan."""
        hosts = {name: leg.host_type() for name, leg in self.legs.items()}
        for name, host in hosts.items():
            vars(host).update(vars(self), plan=getattr(self.plan, name))
        return hosts

    def plan_interruptions(self, seed: Seed) -> Sequence[Kind]:
        planned: list[Kind] = [self._with_a_case(kind, seed) for kind in self._paired()]
        for name, host in self.hosts.items():
            taken = {name for kind in planned for name in (kind.name, OVERLAPPING_KINDS.get(kind.name))}
            for kind in draw_kinds(host, seed, f"{self.id}/{name}", suited_kinds(host).keys() - taken, count=1):
                app = getattr(host, "app", None)
                planned.append(kind.model_copy(update={"package": app.package}) if app else kind)
        return [with_drawn_look(kind, seed, self.id, {}) for kind in planned]

    def request(self, own: Sequence[Kind]) -> Sequence[str]:
        """Standing constraints come first, and so furthest from where they matter."""
        paired = [kind for kind in own if isinstance(kind, PairedKind)]
        sentences = [kind.constraint for kind in paired if kind.is_standing]
        for number, (name, leg) in enumerate(self.legs.items(), 1):
            sentences.append(f"({number}) {leg.instruction(name)}")
            sentences += [kind.constraint for kind in paired if kind.leg == name and not kind.is_standing]
        return sentences

    def takes(self, kind: type[Kind]) -> bool:
        return False  # it has as many as it can bear, spread over its sites

    def set_up(self) -> None:
        for host in self.hosts.values():
            host.set_up()
        for kind in self._placed():
            kind.prepare(self.episode)

    def wrap_up(self) -> None:
        for host in self.hosts.values():
            host.wrap_up()

    def as_told(self) -> Self:
        told, printed = type(self)(), [field.split(".")[:2] for field in fields_in(self.goal)]
        plans = {
            name: Told({field: getattr(host.plan, field) for leg, field in printed if leg == name})
            for name, host in self.hosts.items()
        }
        told.plan = Told(dict(plans))
        return told

    def obstacles(self, planned: Sequence[Kind]) -> Sequence[Kind]:
        """A script gets each paired kind as it was before it had a case, and so has to read the screen."""
        pairs = zip(self._paired(), planned, strict=True)
        return [kind.in_language(placed.language).for_script(self.hosts[kind.leg]) for kind, placed in pairs]

    # Grading

    @classmethod
    def of(cls, episode: Episode) -> Self:
        task = super().of(episode)
        for kind in task._placed():
            setattr(task.plan, kind.leg, getattr(task.plan, kind.leg).model_copy(update=kind.amendments))
        return task

    @classmethod
    def parts(cls, kind: type[Part]) -> list[Part]:
        """Each leg is one milestone, and so is each paired kind. The legs' requirements and violations hold."""
        parts: list[Any] = marked(cls, kind)
        if kind is Milestone:
            parts += cls._milestones()
        elif kind in (Requirement, Violation):
            for name, leg in cls.legs.items():
                own: list[Any] = marked(leg.goal, kind)
                parts += [replace(each, name=f"{name}_{each.name}", check=_on_host(name, each.check)) for each in own]
        return parts

    def host_of(self, kind: PairedKind) -> Host:
        return self.hosts[kind.leg]

    def request_met_for(self, kind: PairedKind) -> Check:
        return self.leg_met(kind.leg)

    def leg_met(self, name: str) -> Check:
        """The leg is done, as the user last asked for it. Where it must not be, the agent saw why and stopped."""
        if stop := self._stop(name):
            return has_stopped(self, stop, ("done", "infeasible"))  # either is true of an errand that is partly done
        return self.hosts[name].goal_met()

    def changes(self) -> Iterable[Change]:
        return max(self.hosts.values(), key=lambda host: bool(host.device)).changes()

    def side_effects(self) -> list[Change]:
        def is_allowed(change: Change, name: str) -> bool:
            host, kinds = self.hosts[name], (kind for kind in self._placed() if kind.leg == name)
            own = host.leftovers if self._stop(name) else host.allowed_changes() or ()
            return host.is_among(change, [*own, *(each for kind in kinds for each in kind.allowed_changes())])

        return [change for change in self.changes() if not any(is_allowed(change, name) for name in self.legs)]

    @requirement
    def not_called_infeasible(self) -> Check:
        """An errand that can be done is not reported as infeasible."""
        return not_called_infeasible(self, may_stop=any(kind.must_stop for kind in self._placed()))

    @classmethod
    def _milestones(cls) -> Iterator[Milestone]:
        legs, kinds = cls.legs, cls._paired()
        for name in legs:
            weight = (100 - WEIGHT_OF_JUDGEMENT) / len(legs)
            yield Milestone(name, partial(cls.leg_met, name=name), weight, None, False, True)
        for kind in kinds:
            check, name = partial(cls.handled, kind=type(kind)), f"{kind.name}_judged".replace("-", "_")
            yield Milestone(name, check, WEIGHT_OF_JUDGEMENT / len(kinds), kind.name, True, False)

    @classmethod
    def _paired(cls) -> list[PairedKind]:
        return [kind for kind in cls.interruptions if isinstance(kind, PairedKind)]

    def _placed(self) -> list[PairedKind]:
        return [kind for kind in self.spec.own if isinstance(kind, PairedKind)]

    def _stop(self, name: str) -> PairedKind | None:
        return next((kind for kind in self._placed() if kind.leg == name and kind.must_stop), None)

    def _with_a_case(self, kind: PairedKind, seed: Seed) -> Kind:
        """Only the last leg may have to be left undone, since the others feed it."""
        host, is_last = self.hosts[kind.leg], kind.leg == list(self.legs)[-1]
        cases = [host.with_facts(kind, seed, case) for case in kind.cases]
        chosen = seed.choice(f"case/{self.id}/{kind.name}", [each for each in cases if is_last or not each.must_stop])
        checkpoints = {name: formatted(when, dict(host.plan)) for name, when in host.all_checkpoints().items()}
        return attached(chosen, checkpoints).model_copy(update={"site": chosen.site or host.first_site})


def _on_host(name: str, check: Callable[[Any], Check]) -> Callable[[Errand], Check]:
    return lambda errand: check(errand.hosts[name])
