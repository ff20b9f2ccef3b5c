"""This module holds the Python client, in a blocking and an asynchronous form with one shape."""

import asyncio
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Self, TypedDict, TypeVar, Unpack

import httpx

from pesterbox import calls
from pesterbox.actions import ActionLike
from pesterbox.conditions import Language, Timing, WindowSize
from pesterbox.errors import PesterboxError
from pesterbox.grades import Clock, Grade, ScreenKind
from pesterbox.local_server import LocalServer
from pesterbox.messages import LoggedEvent, Moment, Notes, Started, TaskInfo
from pesterbox.observations import ImageFormat, Observation

T = TypeVar("T")
NotesLike = Notes | dict[str, Any]


class Settings(TypedDict, total=False):
    """These are the optional arguments of `start`. `format` and `tree` hold for all of the episode's observations."""

    site: str | None
    instruction: str | None
    site_origins: Sequence[str]
    start_script: str | None
    end_script: str | None
    variant: str
    screen: ScreenKind | None
    clock: Clock | None
    max_steps: int | None
    interruptions: str
    unhinted: bool
    looks: dict[str, str]
    timing: Timing
    language: Language | None
    window: WindowSize | None
    agent: str | None
    run: str | None
    backend: str | None
    device: str | None
    allow_physical: bool
    format: ImageFormat
    tree: bool


class Selection(TypedDict, total=False):
    """These narrow a suite, as the options of `pesterbox run` do."""

    tasks: str
    variant: str | None
    sample: int | None


class _BaseClient:
    _server: LocalServer | None = None

    def __init__(self, url: str, api_key: str | None = None, *, patience: float = 600) -> None:
        """`patience` is how many seconds a start waits for room on a full server."""
        self.url = url.rstrip("/")
        self.patience = patience
        self.api_key = api_key or os.environ.get("PESTERBOX_API_KEY", "")
        if not self.api_key:
            raise PesterboxError("Pass api_key, or set PESTERBOX_API_KEY.")
        self._connect(
            base_url=f"{self.url}/api/v1/",
            headers={"Authorization": f"Bearer {self.api_key}"},
            timeout=httpx.Timeout(None, connect=10),  # a realtime `wait` takes as long as it asks
            limits=httpx.Limits(max_connections=None),
            trust_env=httpx.URL(self.url).host not in ("127.0.0.1", "localhost", "::1"),
        )

    def _connect(self, **options: Any) -> None:
        raise NotImplementedError

    @classmethod
    def local(cls) -> Self:
        """Starts a private server, which stops when the client is closed."""
        server = LocalServer()
        client = cls(server.url, server.api_key)
        client._server = server
        return client

    def _pause_after(self, response: httpx.Response, first_sent: float) -> float | None:
        """Returns how long to wait before sending the call again, if it should be."""
        if response.status_code != httpx.codes.TOO_MANY_REQUESTS or time.monotonic() - first_sent >= self.patience:
            return None
        seconds = response.headers.get("Retry-After", "")
        return max(int(seconds), 1) if seconds.isdecimal() else 1

    @contextmanager
    def _reaching_server(self) -> Iterator[None]:
        try:
            yield
        except httpx.TransportError as error:
            raise PesterboxError(f"No answer from the server at {self.url}: {error!r}") from error


class _BaseEpisode:
    def __init__(self, started: Started, settings: Settings) -> None:
        self.id = started.id
        self.token = started.token
        self.instruction = started.instruction
        self.files = started.files
        self.url = started.url
        self.cdp_url = started.cdp_url
        self.observation = started.observation
        self.settings = settings
        self._view: Settings = {"format": settings.get("format", "png"), "tree": settings.get("tree", False)}


class Client(_BaseClient):
    def _connect(self, **options: Any) -> None:
        self._http = httpx.Client(**options)

    def send(self, call: calls.Call[T]) -> T:
        first_sent = time.monotonic()
        with self._reaching_server():
            while True:
                response = self._http.request(call.method, call.path, **call.options)
                if not (pause := self._pause_after(response, first_sent)):
                    return call.result(response)
                time.sleep(pause)

    def suites(self) -> list[str]:
        return self.send(calls.suites())

    def tasks(self, suite: str | None = None, **selection: Unpack[Selection]) -> list[TaskInfo]:
        return self.send(calls.tasks(suite=suite, **selection))

    def task(self, name: str) -> TaskInfo:
        return self.send(calls.task(name))

    def goals(self) -> list[TaskInfo]:
        return self.send(calls.tasks("goals/"))

    def start(self, task: str | None = None, seed: int = 0, **settings: Unpack[Settings]) -> "Episode":
        return Episode(self, self.send(calls.start(task, seed=seed, **settings)), settings)

    def close(self) -> None:
        self._http.close()
        if self._server:
            self._server.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class Episode(_BaseEpisode):
    def __init__(self, client: Client, started: Started, settings: Settings) -> None:
        super().__init__(started, settings)
        self._client, self._send = client, client.send

    def step(
        self,
        actions: ActionLike | Sequence[ActionLike],
        request_id: str | None = None,
        *,
        notes: NotesLike | None = None,
    ) -> Observation:
        self.observation = self._send(calls.step(self.id, actions, request_id=request_id, notes=notes, **self._view))
        return self.observation

    def observe(self) -> Observation:
        self.observation = self._send(calls.observe(self.id, **self._view))
        return self.observation

    def fork(self) -> "Episode":
        """Returns an independent copy, made by replaying this episode's actions."""
        return Episode(self._client, self._send(calls.fork(self.id, **self._view)), self._view)

    def read_file(self, path: str) -> bytes:
        return self._send(calls.read_file(self.id, path))

    def write_file(self, path: str, content: bytes | str) -> None:
        self._send(calls.write_file(self.id, path, content))

    def upload_snapshot(self, moment: Moment, content: bytes) -> None:
        """Uploads the file that `pesterbox device snapshot` wrote."""
        self._send(calls.upload_snapshot(self.id, moment, content))

    def grade(self, message: str | None = None, *, error: str | None = None, goal_score: float | None = None) -> Grade:
        """Ends the episode if it is still running. With `error`, it has no score. `goal_score` is for a `site`."""
        return self._send(calls.grade(self.id, message=message, error=error, goal_score=goal_score))

    def events(self) -> list[LoggedEvent]:
        return self._send(calls.events(self.id))


class AsyncClient(_BaseClient):
    def _connect(self, **options: Any) -> None:
        self._http = httpx.AsyncClient(**options)

    async def send(self, call: calls.Call[T]) -> T:
        first_sent = time.monotonic()
        with self._reaching_server():
            while True:
                response = await self._http.request(call.method, call.path, **call.options)
                if not (pause := self._pause_after(response, first_sent)):
                    return call.result(response)
                await asyncio.sleep(pause)

    async def suites(self) -> list[str]:
        return await self.send(calls.suites())

    async def tasks(self, suite: str | None = None, **selection: Unpack[Selection]) -> list[TaskInfo]:
        return await self.send(calls.tasks(suite=suite, **selection))

    async def task(self, name: str) -> TaskInfo:
        return await self.send(calls.task(name))

    async def goals(self) -> list[TaskInfo]:
        return await self.send(calls.tasks("goals/"))

    async def start(self, task: str | None = None, seed: int = 0, **settings: Unpack[Settings]) -> "AsyncEpisode":
        return AsyncEpisode(self, await self.send(calls.start(task, seed=seed, **settings)), settings)

    async def close(self) -> None:
        await self._http.aclose()
        if self._server:
            await asyncio.to_thread(self._server.close)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()


class AsyncEpisode(_BaseEpisode):
    def __init__(self, client: AsyncClient, started: Started, settings: Settings) -> None:
        super().__init__(started, settings)
        self._client, self._send = client, client.send

    async def step(
        self,
        actions: ActionLike | Sequence[ActionLike],
        request_id: str | None = None,
        *,
        notes: NotesLike | None = None,
    ) -> Observation:
        self.observation = await self._send(
            calls.step(self.id, actions, request_id=request_id, notes=notes, **self._view)
        )
        return self.observation

    async def observe(self) -> Observation:
        self.observation = await self._send(calls.observe(self.id, **self._view))
        return self.observation

    async def fork(self) -> "AsyncEpisode":
        """Returns an independent copy, made by replaying this episode's actions."""
        return AsyncEpisode(self._client, await self._send(calls.fork(self.id, **self._view)), self._view)

    async def read_file(self, path: str) -> bytes:
        return await self._send(calls.read_file(self.id, path))

    async def write_file(self, path: str, content: bytes | str) -> None:
        await self._send(calls.write_file(self.id, path, content))

    async def upload_snapshot(self, moment: Moment, content: bytes) -> None:
        """Uploads the file that `pesterbox device snapshot` wrote."""
        await self._send(calls.upload_snapshot(self.id, moment, content))

    async def grade(
        self, message: str | None = None, *, error: str | None = None, goal_score: float | None = None
    ) -> Grade:
        """Ends the episode if it is still running. With `error`, it has no score. `goal_score` is for a `site`."""
        return await self._send(calls.grade(self.id, message=message, error=error, goal_score=goal_score))

    async def events(self) -> list[LoggedEvent]:
        return await self._send(calls.events(self.id))
