"""Speaks Chromium's DevTools protocol over the browser's pipe, which no other process can reach."""

import asyncio
import json
from collections.abc import Callable
from itertools import count
from typing import Any

Message = dict[str, Any]
Listener = Callable[[str, Message, str | None], None]

PAGES = [{"type": "page"}]


class Disconnected(Exception):
    pass


class CommandFailed(Exception):
    """Chromium refused a command, usually because its page navigated or closed meanwhile."""


class DevTools:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._writer = writer
        self.listeners: set[Listener] = set()
        """These receive the events of the browser itself, and not of a page."""
        self.session_listeners: dict[str, Listener] = {}
        self._ids = count(1)
        self._waiting: dict[int, asyncio.Future[Message]] = {}
        self._forwarded: dict[int, Callable[[Message], None]] = {}
        self._reading = asyncio.create_task(self._read(reader))

    @property
    def is_connected(self) -> bool:
        return not self._reading.done()

    def send(self, method: str, session: str | None = None, **params: object) -> int:
        """Sends a command without waiting for its reply."""
        return self._write(method, session, params)

    def forward(self, method: str, session: str, params: Message, on_reply: Callable[[Message], None]) -> None:
        """Sends another program's command. Its reply is handed over whole, and in its place among the events."""
        self._forwarded[self._write(method, session, params)] = on_reply

    def _write(self, method: str, session: str | None, params: Message) -> int:
        message = {"id": (message_id := next(self._ids)), "method": method, "params": params}
        if self.is_connected:
            self._writer.write(json.dumps(message | ({"sessionId": session} if session else {})).encode() + b"\0")
        return message_id

    async def call(self, method: str, session: str | None = None, **params: object) -> Message:
        if not self.is_connected:
            raise Disconnected
        message_id = self.send(method, session, **params)
        reply = self._waiting[message_id] = asyncio.Future[Message]()
        try:
            return await reply
        finally:
            del self._waiting[message_id]

    async def attach_to_pages(self) -> None:
        """Attaches to the open pages, and to future ones, which wait to be told to run."""
        await self.call("Target.setDiscoverTargets", discover=True, filter=PAGES)
        await self.call(
            "Target.setAutoAttach", autoAttach=True, waitForDebuggerOnStart=True, flatten=True, filter=PAGES
        )

    async def _read(self, reader: asyncio.StreamReader) -> None:
        try:
            while True:
                self._dispatch(json.loads((await reader.readuntil(b"\0"))[:-1]))
        except (asyncio.IncompleteReadError, ConnectionError):
            pass
        finally:
            for reply in self._waiting.values():
                if not reply.done():
                    reply.set_exception(Disconnected())

    def _dispatch(self, message: Message) -> None:
        if "method" in message:
            session = message.get("sessionId")
            for listener in filter(None, [self.session_listeners.get(session)] if session else self.listeners):
                listener(message["method"], message.get("params", {}), session)
        elif on_reply := self._forwarded.pop(message.get("id", 0), None):
            on_reply(message)
        elif (reply := self._waiting.get(message.get("id", 0))) and not reply.done():
            if "error" in message:
                reply.set_exception(CommandFailed(message["error"]["message"]))
            else:
                reply.set_result(message["result"])
