"""Steps take the cores a few at a time, since hundreds at once finish fewer a second."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager


class Turnstile:
    def __init__(self, places: int, longest_stay: float) -> None:
        self._places = asyncio.Semaphore(places)
        self._longest_stay = longest_stay

    @asynccontextmanager
    async def admitted(self) -> AsyncIterator[None]:
        """In order of arrival. One that outstays goes on without its place, so a stuck page holds up no other."""
        await self._places.acquire()
        with ExitStack() as place:
            place.callback(self._places.release)
            place.callback(asyncio.get_running_loop().call_later(self._longest_stay, place.close).cancel)
            yield
