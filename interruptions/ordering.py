"""Places several interruptions along one journey, in an order that the seed decides."""

from collections.abc import Sequence
from functools import reduce
from operator import or_

from episodes.seeds import Seed
from interruptions.kind import Kind
from interruptions.triggers import Trigger


def in_seeded_order(seed: Seed, kinds: Sequence[Kind], stages: Sequence[Trigger]) -> list[Kind]:
    """Deals one kind to each stage. Seed 0 keeps them as listed.

    A kind is also due at every later stage, so whoever skips ahead meets the ones they missed, in the same order.
    """
    if len(kinds) != len(stages):
        raise ValueError(f"{len(kinds)} interruptions need as many stages, not {len(stages)}.")
    order = kinds if seed.is_canonical else seed.shuffled("interruption order", kinds)
    return [kind.model_copy(update={"when": reduce(or_, stages[place:])}) for place, kind in enumerate(order)]
