"""Relays all of a managed browser's requests. It stamps the episode on each, and refuses all but sandbox hosts."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from episodes.hosts import STAMP_HEADER
from pesterbox_server.screens.http_heads import CHUNK_BYTES, MAX_HEAD_BYTES, Head, copy, text_reply
from pesterbox_server.screens.static_files import static_reply

REFUSAL = text_reply("403 Forbidden", "This browser reaches only the sandbox sites.")
TUNNEL_IS_OPEN = b"HTTP/1.1 200 OK\r\n\r\n"
PROXY_HEADERS = ("connection", "proxy-connection", STAMP_HEADER.lower())
Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]


@dataclass(frozen=True)
class Upstream:
    """Says where the server listens, and which episode the browser belongs to."""

    host: str
    port: int
    key: str


class Proxy:
    def __init__(self, upstream: Upstream | None, allows: Callable[[str], bool]) -> None:
        self._allows = allows
        self.upstream = upstream
        """The proxy refuses everything while this is None."""
        self.open_requests = 0
        """This leaves out websockets, but counts what no page can report, such as a closed page's beacon."""
        self.unanswered_requests = 0
        """The server has not begun its reply to these."""

    @property
    def is_idle(self) -> bool:
        return not self.open_requests

    async def start(self, listening: socket.socket | None = None) -> int:
        """Serves on this socket or else on a free loopback port, and returns the port."""
        listening = listening or socket.create_server(("127.0.0.1", 0))
        self._server = await asyncio.start_server(self._serve, sock=listening, limit=MAX_HEAD_BYTES)
        return int(listening.getsockname()[1])

    def close(self) -> None:
        self._server.close()

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError, ValueError, asyncio.IncompleteReadError, asyncio.LimitOverrunError):
            await self._route(await Head.read(reader), (reader, writer))

    async def _route(self, head: Head, browser: Streams) -> None:
        reader, writer = browser
        is_tunnel = head.method == "CONNECT"
        address = urlsplit(f"http://{head.target}" if is_tunnel else head.target)
        host = address.hostname or ""
        is_plain = address.scheme in ("http", "ws")  # WebKit asks for a websocket with no tunnel
        if not (is_plain and address.port in (None, 80) and self._allows(host)):
            writer.write(REFUSAL)
        elif is_tunnel:  # a websocket, whose own request follows
            writer.write(TUNNEL_IS_OPEN)
            head = await Head.read(reader)
            await self._ask_server(head, host, head.target, browser)
        else:
            await self._ask_server(head, host, address._replace(scheme="", netloc="").geturl(), browser)

    async def _ask_server(self, head: Head, host: str, path: str, browser: Streams) -> None:
        reader, writer = browser
        if not (upstream := self.upstream):
            writer.write(REFUSAL)
            return
        if head.method == "GET" and (reply := static_reply(path.partition("?")[0])):
            writer.write(reply)
            return
        is_socket = bool(head.get("upgrade"))
        lines = [
            f"Host: {host}",
            f"{STAMP_HEADER}: {upstream.key}",
            # One request a connection, so that none goes by without a stamp.
            f"Connection: {'Upgrade' if is_socket else 'close'}",
            *head.without((*PROXY_HEADERS, "host")),
        ]
        self.open_requests += not is_socket
        try:
            server_reader, server_writer = await asyncio.open_connection(upstream.host, upstream.port)
            server_writer.write(bytes(Head(f"{head.method} {path} HTTP/1.1", lines)))
            await asyncio.gather(copy(reader, server_writer), self._pass_reply(head, server_reader, writer))
        finally:
            self.open_requests -= not is_socket

    async def _pass_reply(self, request: Head, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.unanswered_requests += 1
        try:
            with suppress(OSError):
                await self._begin_reply(request, reader, writer)
        finally:
            self.unanswered_requests -= 1
        await copy(reader, writer)

    async def _begin_reply(self, request: Head, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        writer.write(await reader.read(CHUNK_BYTES))
