"""Relays all of a managed browser's requests. It stamps the episode on each, and refuses all but sandbox hosts."""

import asyncio
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from episodes.hosts import STAMP_HEADER
from pesterbox_server.screens.static_files import static_reply

REFUSAL = (
    b"HTTP/1.1 403 Forbidden\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\n"
    b"This browser reaches only the sandbox sites."
)
CHUNK_BYTES = 65536
_REPLACED_HEADERS = ("connection", "proxy-connection", "host", STAMP_HEADER.lower())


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

    async def start(self) -> int:
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        return int(self._server.sockets[0].getsockname()[1])

    def close(self) -> None:
        self._server.close()

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError, ValueError, asyncio.IncompleteReadError, asyncio.LimitOverrunError):
            method, target, headers = await _read_head(reader)
            address = urlsplit(f"http://{target}" if method == "CONNECT" else target)
            host = address.hostname or ""
            is_allowed = address.scheme == "http" and address.port in (None, 80) and self._allows(host)
            if not (is_allowed and (upstream := self.upstream)):
                writer.write(REFUSAL)
                return
            if method == "GET" and (reply := static_reply(address.path)):
                writer.write(reply)
                return
            if is_tunnel := method == "CONNECT":  # a websocket, whose own request follows
                writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
                method, path, headers = await _read_head(reader)
            else:
                path = address._replace(scheme="", netloc="").geturl()
            head = [
                f"{method} {path} HTTP/1.1",
                f"Host: {host}",
                f"{STAMP_HEADER}: {upstream.key}",
                # One request a connection, so that none goes by without a stamp.
                f"Connection: {'Upgrade' if is_tunnel else 'close'}",
                *(line for line in headers if line.partition(":")[0].lower() not in _REPLACED_HEADERS),
            ]
            self.open_requests += not is_tunnel
            try:
                await self._relay(upstream, "\r\n".join([*head, "", ""]).encode("latin-1"), reader, writer)
            finally:
                self.open_requests -= not is_tunnel

    async def _relay(
        self, upstream: Upstream, head: bytes, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        server_reader, server_writer = await asyncio.open_connection(upstream.host, upstream.port)
        server_writer.write(head)
        await asyncio.gather(_copy(reader, server_writer), self._pass_reply(server_reader, writer))

    async def _pass_reply(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.unanswered_requests += 1
        try:
            with suppress(OSError):
                writer.write(await reader.read(CHUNK_BYTES))
        finally:
            self.unanswered_requests -= 1
        await _copy(reader, writer)


async def _read_head(reader: asyncio.StreamReader) -> tuple[str, str, list[str]]:
    first, *headers = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").split("\r\n")[:-2]
    method, target, _ = first.split(" ")
    return method, target, headers


async def _copy(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with closing(writer), suppress(OSError):
        while data := await reader.read(CHUNK_BYTES):
            writer.write(data)
            await writer.drain()
