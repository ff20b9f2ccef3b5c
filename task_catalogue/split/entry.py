"""An entry of the split is a goal or a pair, for which each seed draws interruptions, looks and conditions."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar, get_args

from episodes.seeds import Seed
from grading.composing import STEPS_FOR_EACH_ADDED
from grading.parts import Mistake, Part
from grading.task import AnyGoal, Goal, Task
from interruptions.kind import Kind
from interruptions.looks.design import Options
from pesterbox.conditions import DEFAULT_LANGUAGE, DEFAULT_WINDOW, Language, WindowSize
from task_catalogue.drawing import draw_kinds, with_drawn_look

KINDS_OF_AN_ENTRY = 2


class Entry(Task[Any]):
    difficulty = 3
    has_mistakes = False
    real: ClassVar[Mapping[str, Any]] = {}
    """No real device can show its interruptions."""

    place: ClassVar[int]
    """Entries take the languages and the sizes by turns, in this order."""
    kinds: ClassVar[Collection[str]]
    look_pool: ClassVar[Options]

    @classmethod
    def made_of(cls, base: type[AnyGoal], **members: Any) -> type[AnyGoal]:
        entry: type[AnyGoal] = type(base.__name__, (cls, base), {"__module__": __name__, "__doc__": base.__doc__})
        extra_steps = 0 if base.pair_kind else KINDS_OF_AN_ENTRY * STEPS_FOR_EACH_ADDED
        sums = {"version": base.version + members["suite_version"], "max_steps": base.max_steps + extra_steps}
        for name, value in (members | sums).items():  # only now, since a pair names its subclasses itself
            setattr(entry, name, value)
        return entry

    @classmethod
    def parts(cls, kind: type[Part]) -> list[Part]:
        """The goal's mistakes declare their scores only for the goal by itself."""
        return [] if kind is Mistake else super().parts(kind)

    @classmethod
    def usual_conditions(cls, seed: Seed) -> tuple[Language, WindowSize]:
        """In any twelve turns, each language meets two sizes, and in the next twelve the other two."""
        turn, languages, sizes = cls.place + seed.value, get_args(Language), get_args(WindowSize)
        language = languages[turn % len(languages)] if cls.platform in ("web", "android") else DEFAULT_LANGUAGE
        return language, sizes[(turn + turn // 12) % len(sizes)] if "browser" in cls.displays else DEFAULT_WINDOW

    def plan_interruptions(self, seed: Seed) -> Sequence[Kind]:
        kinds = super().plan_interruptions(seed) or draw_kinds(self, seed, self.id, self.kinds, KINDS_OF_AN_ENTRY)
        return [with_drawn_look(kind, seed, self.id, self.look_pool) for kind in kinds]

    def takes(self, kind: type[Kind]) -> bool:
        return Goal.takes(self, kind)
