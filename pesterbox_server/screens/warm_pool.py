"""Windows that are started before an episode asks for one. Each serves one episode, so nothing is carried over."""

import asyncio
import contextvars
from collections import deque
from contextlib import suppress

from pesterbox_server.screens.proxy import Upstream
from pesterbox_server.screens.screen import ScreenClosed, ScreenFault
from pesterbox_server.screens.window import WindowScreen


class WarmPool:
    def __init__(self, size: int) -> None:
        self._size = size
        self._spares: deque[asyncio.Task[WindowScreen]] = deque()

    async def open(self, upstream: Upstream, home: str, position: list[float] | None = None) -> WindowScreen:
        screen = await self._take() or await WindowScreen.start()
        await screen.begin(upstream, home, position)
        return screen

    def refill(self) -> None:
        while len(self._spares) < self._size:
            self._spares.append(asyncio.create_task(WindowScreen.start(), context=contextvars.Context()))

    async def close(self) -> None:
        self._size = 0
        while self._spares:
            if screen := await self._take():
                await screen.close()

    async def _take(self) -> WindowScreen | None:
        """None if there is no spare, or it has died while it waited."""
        with suppress(IndexError, ScreenFault, ScreenClosed, OSError):
            screen = await self._spares.popleft()
            try:
                await screen.check()
            except BaseException:
                await screen.close()
                raise
            return screen
        return None
