"""Holds the `page` that an action's code is given."""

import mimetypes
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import PurePosixPath
from types import SimpleNamespace
from typing import Any

from pesterbox.actions import ActionLike
from pesterbox.agents import Json
from pesterbox.client import Episode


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
