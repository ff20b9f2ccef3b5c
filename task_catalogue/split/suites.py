"""Makes the entries of `train` and `test` from `split.toml`."""

import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from zlib import crc32

from pydantic import BaseModel

from grading.task import TEST_SEEDS, TRAINING_SEEDS, AnyGoal, Task
from interruptions.adding import addable_kinds
from interruptions.looks.design import PARTS, Options
from interruptions.looks.generated import parts_of
from judgement.pair import Pair
from task_catalogue.split.entry import Entry

TRAIN, TEST = "train", "test"
WORDINGS = ("w1", "w2", "w3", "w4")


class HeldOut(BaseModel, frozen=True, extra="forbid"):
    """Nothing in `train` has any of these."""

    goals: frozenset[str]
    sites: frozenset[str]
    """An app is named as its goals' ids begin."""
    kinds: frozenset[str]
    looks: dict[str, list[str]]

    def pools(self, part: str = "") -> tuple[set[str], Options]:
        """Returns the kinds that this part of `test` draws from, or else `train`, and the options of their looks."""
        kinds = {name for name in addable_kinds() if (name in self.kinds) == (part == "kinds")}
        if part == "looks":
            return {name for name in kinds if parts_of(addable_kinds()[name])}, self.looks
        every = {**PARTS, "wording": WORDINGS}
        return kinds, {name: [each for each in every[name] if each not in held] for name, held in self.looks.items()}

    def touches(self, task: type[AnyGoal]) -> bool:
        return self.has_goal(task.goal_id()) or task.pair_kind in self.kinds

    def has_goal(self, goal: str) -> bool:
        return goal in self.goals or goal.partition(".")[0] in self.sites


class Split(BaseModel, frozen=True, extra="forbid"):
    version: int
    held_out: HeldOut
    unused: frozenset[str]
    """These goals and pairs are in neither suite, since they may name or open something that is held out."""
    test: dict[str, list[str]]
    """Each part lists the goals and pairs of its entries."""


SPLIT = Split.model_validate(tomllib.loads(Path(__file__).with_name("split.toml").read_text("utf-8")))


def derived_tasks(found: Mapping[str, type[AnyGoal]]) -> list[type[AnyGoal]]:
    return [*_training_entries(found), *_test_entries(found)]


def _training_entries(found: Mapping[str, type[AnyGoal]]) -> Iterator[type[AnyGoal]]:
    held_out = SPLIT.held_out
    shared = {"suite": TRAIN, "suite_version": SPLIT.version, "seeds": TRAINING_SEEDS}
    kinds, looks = held_out.pools()
    for name, base in found.items():
        is_ours = base.__module__.startswith(("sandbox_sites.", "sandbox_devices.", "task_catalogue."))
        is_goal_or_pair = issubclass(base, Pair) or not issubclass(base, Task)
        if is_ours and is_goal_or_pair and not held_out.touches(base) and not {name, base.goal_id()} & SPLIT.unused:
            yield Entry.made_of(
                base, id=f"{TRAIN}.{name}", place=crc32(name.encode()), kinds=kinds, look_pool=looks, **shared
            )


def _test_entries(found: Mapping[str, type[AnyGoal]]) -> Iterator[type[AnyGoal]]:
    """A part changes one thing from `train`. A goal that it lists twice has `.2` after its second id."""
    held_out = SPLIT.held_out
    for key, names in SPLIT.test.items():
        part = "unseen sites and apps" if key == "sites" else f"unseen {key}"
        shared = {"suite": TEST, "suite_version": SPLIT.version, "seeds": TEST_SEEDS, "part": part}
        kinds, looks = held_out.pools(key)
        counts = Counter[str]()
        for place, name in enumerate(names):
            counts[name] += 1
            id = f"{TEST}.{key}.{name}" + (f".{counts[name]}" if counts[name] > 1 else "")
            yield Entry.made_of(found[name], id=id, place=place, kinds=kinds, look_pool=looks, **shared)
