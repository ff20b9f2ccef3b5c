"""Holds a client's messages back while a step is counted, and keeps them in their order."""

import asyncio
from collections.abc import AsyncIterator

from pesterbox_server.screens.devtools import Message

_STOP_THE_PAGE = (
    "Fetch.authRequired",
    "Fetch.requestPaused",
    "Page.javascriptDialogOpening",
    "Target.attachedToTarget",
)
"""A page can't settle until the client has answered one of these."""


class Outbox:
    def __init__(self) -> None:
        self._messages = asyncio.Queue[Message | None]()
        self._held: list[Message] | None = None

    def put(self, message: Message) -> None:
        if message.get("method") in _STOP_THE_PAGE:
            self.release()
        if self._held is None:
            self._messages.put_nowait(message)
        else:
            self._held.append(message)

    def hold(self) -> None:
        self._held = self._held or []

    def release(self) -> None:
        held, self._held = self._held, None
        for message in held or ():
            self.put(message)

    def close(self) -> None:
        """What is held is still sent, so the action that used up the last step has its reply."""
        self.release()
        self._messages.put_nowait(None)

    async def __aiter__(self) -> AsyncIterator[Message]:
        while message := await self._messages.get():
            yield message
