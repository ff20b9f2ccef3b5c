"""Starts windows before an episode asks for one. Each serves one episode, so nothing is carried over."""

import asyncio
import contextvars
from collections import deque
from contextlib import suppress

from pesterbox_server.screens.controller import ClosedByAgent, ControllerFault
from pesterbox_server.screens.proxy import Upstream
from pesterbox_server.screens.web_rules import DEFAULT_SIZE, Size
from pesterbox_server.screens.window import BrowserWindow


class WarmPool:
    def __init__(self, size: int) -> None:
        self._size = size
        self._spares: deque[asyncio.Task[BrowserWindow]] = deque()

    async def open(
        self, upstream: Upstream, home: str, position: list[float] | None = None, size: Size = DEFAULT_SIZE
    ) -> BrowserWindow:
        """The spares are all of the default size."""
        window = (await self._take() if size == DEFAULT_SIZE else None) or await BrowserWindow.start(size)
        await window.begin(upstream, home, position)
        return window

    def refill(self) -> None:
        while len(self._spares) < self._size:
            self._spares.append(asyncio.create_task(BrowserWindow.start(), context=contextvars.Context()))

    async def close(self) -> None:
        self._size = 0
        while self._spares:
            if window := await self._take():
                await window.close()

    async def _take(self) -> BrowserWindow | None:
        """Returns a spare window, or None if there is none or it has died while it waited."""
        with suppress(IndexError, ControllerFault, ClosedByAgent, OSError):
            window = await self._spares.popleft()
            try:
                await window.check()
            except BaseException:
                await window.close()
                raise
            return window
        return None
