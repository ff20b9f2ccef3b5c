from collections import Counter

import pytest

from grading.registry import all_tasks
from grading.sampling import sample

PAIRS = [
    type("Pair", (), {"id": f"{kind}.{goal}", "pair_kind": kind, "goal_id": staticmethod(lambda goal=goal: goal)})
    for kind in "abcdefghijklmnop"
    for goal in ("bank", "mail", "shop")
]


@pytest.mark.parametrize(("size", "pairs", "kinds"), [(1, 1, 1), (5, 3, 3), (32, 16, 16), (40, 20, 16), (999, 48, 16)])
def test_a_sample_has_whole_pairs_from_as_many_kinds_as_it_can(size, pairs, kinds):
    kept = sample(PAIRS, size)
    assert (len(set(kept)), len({task.pair_kind for task in kept})) == (pairs, kinds)


def test_a_sample_is_spread_over_the_kinds_and_the_goals():
    assert [task.id for task in sample(PAIRS, 8)] == ["c.bank", "g.mail", "k.shop", "o.bank"]
    assert Counter(task.goal_id() for task in sample(PAIRS, 30)) == {"bank": 5, "mail": 5, "shop": 5}


def test_a_sample_of_the_catalogue_is_spread_over_it():
    kept = sample(list(all_tasks().values()), 4)
    assert [task.id for task in kept] == ["mobile-06", "mobile-16", "popups-06", "popups-16"]
