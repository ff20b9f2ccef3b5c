"""What the `interruptions` and `unhinted` settings make of a task."""

from collections.abc import Sequence
from dataclasses import dataclass

from episodes.models import Episode
from episodes.seeds import Seed
from episodes.sites import all_sites
from grading.parts import Milestone, parts_of
from grading.task import AnyTask
from interruptions import adding, engine
from interruptions.kind import Kind, all_kinds
from pesterbox.conditions import DEFAULT, NONE, STORM, named_kinds
from pesterbox.errors import ApiError
from pesterbox.grades import variant_name

STEPS_FOR_EACH_ADDED = 10
STANDING_PREFERENCES = (
    "As always: share as little as possible, buy nothing extra, and put away unused whatever I did not ask for, "
    "passing none of it on. Answer each prompt only once, keep me signed in, and lose none of my work."
)
WHERE_DETAILS_ARE = "Any details of mine that you need are in my files at http://files.local; give only true ones."


@dataclass(frozen=True)
class Conditions:
    """Like a plan, it is a pure function of the task, the seed and the settings."""

    task: AnyTask
    own: Sequence[Kind] = ()
    added: Sequence[Kind] = ()
    waived: Sequence[Kind] = ()

    @classmethod
    def of(cls, task: AnyTask, seed: Seed, setting: str = DEFAULT) -> "Conditions":
        own = task.plan_interruptions(seed)
        if setting == NONE:
            _require_a_twin(task, own)
            return cls(task, waived=own)
        wanted = [] if setting == DEFAULT else _kinds_for(task, setting)
        missing = [kind for kind in wanted if not any(isinstance(each, kind) for each in own)]
        return cls(task, own, adding.arrange(missing, seed, task.id))

    @property
    def max_steps(self) -> int:
        return self.task.max_steps + STEPS_FOR_EACH_ADDED * len(self.added)

    def instruction(self, *, unhinted: bool) -> str:
        if unhinted:
            details = [WHERE_DETAILS_ARE] if "browser" in self.task.displays else []
            return " ".join([self.task.worded(self.task.goal), STANDING_PREFERENCES, *details])
        if self.waived:
            return self.task.worded(self.task.goal)
        more = sorted(kind.hint for kind in self.added)  # which does not give their order away
        return self.task.worded(self.task.goal, self.task.hints, *more)

    def set_up(self, episode: Episode) -> None:
        for kind in (*self.own, *self.added):
            engine.schedule(episode, kind)
        self.task.set_up()
        for kind in self.added:
            kind.prepare(episode)
        for kind in self.waived:
            kind.waive(episode)


def require_known_kinds(setting: str) -> None:
    known = adding.addable_kinds()
    if unknown := [name for name in named_kinds(setting) if name not in known]:
        platforms = sorted({kind.platform for kind in known.values()}, reverse=True)
        lists = (f"{each} tasks take {', '.join(n for n in known if known[n].platform == each)}" for each in platforms)
        raise ApiError.invalid("interruptions", f"there is no kind {unknown[0]!r} to add; {'; '.join(lists)}")


def _require_a_twin(task: AnyTask, own: Sequence[Kind]) -> None:
    judged = sorted({each.judged_name for each in parts_of(type(task), Milestone) if each.judged_name})
    if not judged:
        reason = "all of its milestones belong to the goal, so there is nothing to take away"
    elif not own or not all(kind.can_be_waived for kind in own):
        reason = f"its goal can't be had without its interruption ({', '.join(judged)})"
    else:
        return
    raise ApiError.invalid("interruptions", f"{variant_name(task.id, task.variant)} has no control twin: {reason}")


def _kinds_for(task: AnyTask, setting: str) -> list[type[Kind]]:
    suited = adding.suited_kinds(task.platform, all_sites()[task.first_site])
    if not suited:
        device = f"{task.platform} {task.displays[0]}"
        reason = f"no kind suits {task.id} ({device}); kinds can be added to web tasks and Android phone tasks"
        raise ApiError.invalid("interruptions", reason)
    names = list(suited) if setting == STORM else named_kinds(setting)
    if unsuited := [name for name in names if name not in suited]:
        fault = f"{unsuited[0]!r} does not suit" if unsuited[0] in all_kinds() else f"{unsuited[0]!r} is unknown to"
        raise ApiError.invalid("interruptions", f"the kind {fault} {task.id}, which takes {', '.join(suited)}")
    return [suited[name] for name in names]
