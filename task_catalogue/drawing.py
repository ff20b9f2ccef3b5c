"""Draws the interruptions of an errand or of an entry of the split, and a look for each."""

from collections.abc import Collection
from typing import TypeVar

from episodes.seeds import Seed
from episodes.sites import all_sites
from grading.task import AnyGoal, Goal
from interruptions import adding
from interruptions.kind import Kind
from interruptions.looks import find_look
from interruptions.looks.design import PARTS, Design, Options
from interruptions.looks.generated import parts_of
from sandbox_devices.android.kinds.interstitial_ad import InterstitialAd
from sandbox_devices.android.kinds.rating_prompt import RatingPrompt

K = TypeVar("K", bound=Kind)


def suited_kinds(goal: AnyGoal) -> dict[str, type[Kind]]:
    """Returns those of the built-in kinds that can be added to the goal and that speak every language.

    A user's own would change published episodes.
    """
    possible = adding.suited_kinds(goal.platform, all_sites()[goal.first_site])
    return {name: kind for name, kind in possible.items() if _is_drawn_from(kind) and Goal.takes(goal, kind)}


def _is_drawn_from(kind: type[Kind]) -> bool:
    return kind.__module__.startswith(("consent.", "interruptions.")) or kind in (InterstitialAd, RatingPrompt)


def draw_kinds(goal: AnyGoal, seed: Seed, stream_name: str, among: Collection[str], count: int) -> list[Kind]:
    """Returns up to `count` of these kinds, placed on the goal's site as added kinds are."""
    suited = [kind for name, kind in suited_kinds(goal).items() if name in among]
    chosen = seed.shuffled(f"kinds/{stream_name}", suited)[:count]
    arranged = adding.arrange(dict.fromkeys(chosen, ""), seed, stream_name)
    return [kind.model_copy(update={"site": goal.first_site}) for kind in arranged]


def with_drawn_look(kind: K, seed: Seed, stream_name: str, pool: Options) -> K:
    """Gives a kind a generated look, if it has any. For each part that `pool` names, it takes one of those options."""
    stream = seed.stream(f"look/{stream_name}/{kind.name}")
    if not (parts := parts_of(type(kind))):
        containers = (None, *pool.get("container", PARTS["container"]))
        written = [each for each in kind.looks if find_look(type(kind), each).container in containers]
        return kind.model_copy(update={"look": stream.choice(written)})
    options = {part: [one for one in each if one in pool.get(part, each)] for part, each in parts.options.items()}
    return kind.model_copy(update={"look": Design.draw(stream, options).id})
