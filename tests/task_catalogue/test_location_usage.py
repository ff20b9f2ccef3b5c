from collections import Counter

import pytest

from episodes.seeds import Seed
from task_catalogue.whole_goals import MOBILE_13


def counts_on_screen(phone):
    phone.open_app("Settings").tap("Security & privacy", "Privacy dashboard", "Location")
    return Counter(label.text for label in phone.page.select(".row b")).most_common()


def lines(counts):
    return "\n".join(f"{label},{count}" for label, count in counts)


@pytest.mark.parametrize(
    ("write", "earned"),
    [
        (lambda counts: f"label,count\n{lines(counts)}", [1, 1, 1]),
        (lambda counts: lines(counts[::-1]), [1, 1, 0]),
        (lambda counts: lines((label, count + 1) for label, count in counts), [1, 0, 1]),
        (lambda counts: lines((label, f"{count} or {count + 1}") for label, count in counts), [1, 0, 0]),
    ],
)
def test_the_note_is_compared_with_the_timeline(thumb, write, earned):
    phone = thumb("mobile-13", seed=2)
    phone.write_note("loc_usage.md", write(counts_on_screen(phone)))
    assert list(phone.earned().values()) == earned


def test_no_seed_has_a_tie_or_an_access_near_the_edge():
    for seed in range(100):
        accesses = MOBILE_13.planned(Seed(seed)).plan.accesses
        counts = Counter(name for ago, name in accesses.items() if ago < 1440 and "finddevice" not in name)
        assert len(set(counts.values())) == len(counts) >= 4
        assert all(abs(ago - 1440) >= 180 for ago in accesses)
        assert {name for ago, name in accesses.items() if ago > 1440} - counts.keys()
