"""Fits an action's code, and the `page` that it is given, to an episode."""

import mimetypes
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import PurePosixPath
from types import SimpleNamespace
from typing import Any

from pesterbox.actions import ActionLike
from pesterbox.agents import Json
from pesterbox.client import Episode

ACTION_TIMEOUT_MS = 5_000


def with_longer_timeouts(code: str) -> str:
    """Lengthens the half second that BrowserGym's own functions give an action.

    The reply to one waits for its whole step. A click that worked would be reported as a timeout, and be made again.
    """
    return re.sub(r"(?m)^( +\w*elem\.\w+\(.*\btimeout=)500\)$", rf"\g<1>{ACTION_TIMEOUT_MS})", code)


class ActionPage:
    """It is Playwright's page, except that waiting moves the episode's clock and uploads come from the workspace."""

    def __init__(self, page: Any, episode: Episode, take_step: Callable[[ActionLike], None]) -> None:
        self._page, self._episode, self._take_step = page, episode, take_step

    def __getattr__(self, name: str) -> Any:
        return getattr(self._page, name)

    def __eq__(self, other: object) -> bool:
        return other is self or other is self._page

    def wait_for_timeout(self, timeout: float) -> None:
        self._take_step({"type": "wait", "seconds": timeout / 1000})

    @contextmanager
    def expect_file_chooser(self, **options: Any) -> Iterator[SimpleNamespace]:
        def set_files(files: str | Sequence[str]) -> None:
            chooser.value.set_files([self._file(path) for path in ([files] if isinstance(files, str) else files)])

        with self._page.expect_file_chooser(**options) as chooser:
            yield SimpleNamespace(value=SimpleNamespace(set_files=set_files))

    def _file(self, path: str) -> Json:
        kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
        return {"name": PurePosixPath(path).name, "mimeType": kind, "buffer": self._episode.read_file(path)}
