"""This module holds an episode as the Python clients give it, in a blocking and an asynchronous form."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol, TypedDict, TypeVar

from pesterbox import calls
from pesterbox.actions import ActionLike
from pesterbox.agents import Answer, Decision
from pesterbox.conditions import BrowserName, Language, Timing, WindowSize
from pesterbox.errors import Problem
from pesterbox.grades import Clock, Grade, Progress, ScreenKind
from pesterbox.messages import LoggedEvent, Moment, Notes, Started
from pesterbox.observations import ImageFormat, Observation

T = TypeVar("T")
NotesLike = Notes | dict[str, Any]


class Send(Protocol):
    def __call__(self, call: calls.Call[T]) -> T: ...


class AsyncSend(Protocol):
    async def __call__(self, call: calls.Call[T]) -> T: ...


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
    browser: BrowserName
    agent: str | None
    run: str | None
    backend: str | None
    device: str | None
    allow_physical: bool
    format: ImageFormat
    tree: bool


class BaseEpisode:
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

    def as_step(self, answer: ActionLike | Answer) -> dict[str, object]:
        """Returns its entry in a call that steps many episodes."""
        actions, notes = (answer.actions, answer.notes) if isinstance(answer, Decision) else (answer, None)
        return {"episode": self.id, "actions": calls.as_list(actions), "notes": notes, **self._view}


class Episode(BaseEpisode):
    def __init__(self, send: Send, started: Started, settings: Settings) -> None:
        super().__init__(started, settings)
        self._send = send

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
        return Episode(self._send, self._send(calls.fork(self.id, **self._view)), self._view)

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

    def progress(self) -> Progress:
        """Says how far it has come, and changes nothing. It needs the operator's key."""
        return self._send(calls.progress(self.id))

    def events(self) -> list[LoggedEvent]:
        return self._send(calls.events(self.id))


class AsyncEpisode(BaseEpisode):
    def __init__(self, send: AsyncSend, started: Started, settings: Settings) -> None:
        super().__init__(started, settings)
        self._send = send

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
        return AsyncEpisode(self._send, await self._send(calls.fork(self.id, **self._view)), self._view)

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

    async def progress(self) -> Progress:
        """Says how far it has come, and changes nothing. It needs the operator's key."""
        return await self._send(calls.progress(self.id))

    async def events(self) -> list[LoggedEvent]:
        return await self._send(calls.events(self.id))


E = TypeVar("E", bound=BaseEpisode)


class Group(list[E]):
    """A group lists the episodes that started. `errors` has the cause for each that did not."""

    def __init__(self, episodes: Iterable[E], errors: list[Problem]) -> None:
        super().__init__(episodes)
        self.errors = errors
