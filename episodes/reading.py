"""Checks ask the same questions many times. While nothing in an episode changes, each is worked out once."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import TypeVar, cast

from episodes.models import Episode

T = TypeVar("T")


@contextmanager
def only_reading(episode: Episode) -> Iterator[None]:
    episode.memo = {}
    try:
        yield
    finally:
        episode.memo = None


def remembered(episode: Episode, key: Hashable, compute: Callable[[], T]) -> T:
    """Outside `only_reading`, it computes the value each time."""
    if episode.memo is None:
        return compute()
    if key not in episode.memo:
        episode.memo[key] = compute()
    return cast(T, episode.memo[key])
