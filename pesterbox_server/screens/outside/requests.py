"""Decides which of the app's requests a screenshot waits for. Some never end, and some never stop coming."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

REQUEST_WAIT = 3
"""A request is waited for this many seconds, since it may be a long poll or a stream."""
QUIET_SECONDS = 0.1
"""A page is given this long to act on a reply."""
RECENT_SECONDS = 1


@dataclass(eq=False)
class _Request:
    method: str
    path: str
    started: float = field(default_factory=time.monotonic)


class Requests:
    def __init__(self) -> None:
        self._open: set[_Request] = set()
        self._counts = Counter[str]()
        self._answered: dict[str, float] = {}
        self._polls: set[str] = set()

    @property
    def is_quiet(self) -> bool:
        awaited = [each.started + REQUEST_WAIT for each in self._open if each.path not in self._polls]
        answered = [at + QUIET_SECONDS for path, at in self._answered.items() if path not in self._polls]
        return time.monotonic() > max([0, *awaited, *answered])

    @property
    def has_a_change_under_way(self) -> bool:
        return any(each.method != "GET" and each.path not in self._polls for each in self._open)

    def ignore_polls(self) -> None:
        """Stops waiting, for good, for the paths that the app is asking for again and again."""
        recent = (path for path, at in self._answered.items() if at > time.monotonic() - RECENT_SECONDS)
        self._polls |= {path for path in (*recent, *(each.path for each in self._open)) if self._counts[path] > 1}

    @contextmanager
    def awaiting(self, method: str, target: str) -> Iterator[Callable[[], None]]:
        """Counts a request as open until the block ends, or until the function that it gives is called."""
        self._open.add(request := _Request(method, target.partition("?")[0]))
        self._counts[request.path] += 1

        def stop_waiting() -> None:
            if request in self._open:
                self._open.remove(request)
                self._answered[request.path] = time.monotonic()

        try:
            yield stop_waiting
        finally:
            stop_waiting()
