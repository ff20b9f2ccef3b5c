"""Holds one sample's episode, and runs a model's calls on it one at a time, as Inspect hands them over."""

from dataclasses import dataclass, field, replace
from functools import partial
from http import HTTPStatus

import anyio

from pesterbox import actions
from pesterbox.agents import Decision, Json
from pesterbox.agents.canvas import Canvas
from pesterbox.agents.options import Options
from pesterbox.agents.playing import FORFEIT, take_step
from pesterbox.agents.replies import ANOTHER_WAS_INVALID, SKIPPED, Aim, Call, Reply
from pesterbox.client import AsyncClient, AsyncEpisode
from pesterbox.errors import ApiError, PesterboxError
from pesterbox.extras import extra
from pesterbox.grades import Grade
from pesterbox.integrations.inspect_ai import translation
from pesterbox.integrations.inspect_ai.display import Display
from pesterbox.observations import Observation
from pesterbox.text import made_storable

with extra("inspect", "inspect_ai"):
    from inspect_ai.event import ModelEvent
    from inspect_ai.log import transcript
    from inspect_ai.util import store

EPISODE_KEY = "pesterbox:episode"
OVER = "The task is over, so nothing ran."
_plays: dict[str, "Play"] = {}  # Inspect writes a sample's store to its log, so that holds only the episode's id


@dataclass
class Turn:
    """A turn is one reply of the model's, with all of its calls."""

    id: str | None = None
    notes: Decision = field(default_factory=lambda: Decision([]))
    """Its reasoning and tokens go with its first step."""
    first_step: int = 0
    call_count: int = 0
    earlier_news: int | None = None
    """This counts the interruptions that had appeared or lapsed before its first call."""
    has_run_a_call: bool = False
    is_stopped: bool = False
    remarks: list[str] = field(default_factory=list)
    """These are the outcomes that a tool's result could not carry."""


class Play:
    def __init__(self, client: AsyncClient, episode: AsyncEpisode, *, full_size: bool) -> None:
        self.client, self.episode, self._full_size = client, episode, full_size
        self.grade: Grade | None = None
        self._unread: list[str] = []
        self._turn = Turn()
        assert episode.observation
        self._note(episode.observation)
        self._aim = Aim.at_start(self.canvas)
        _plays[episode.id] = self
        store().set(EPISODE_KEY, episode.id)

    @classmethod
    async def start(cls, client: AsyncClient, task: str, seed: int, settings: Json, *, full_size: bool) -> "Play":
        """Starts the running sample's episode. The play owns the client from here on."""
        deadline, client.patience = anyio.current_time() + client.patience, 0
        try:
            while True:
                try:
                    with anyio.CancelScope(shield=True):  # or a cancelled start would leave an episode running
                        return cls(client, await _start(client, task, seed, settings), full_size=full_size)
                except ApiError as refusal:
                    if refusal.status != HTTPStatus.TOO_MANY_REQUESTS or anyio.current_time() > deadline:
                        raise
                await anyio.sleep(1)  # the client would wait for room where it can't be cancelled
        except BaseException:
            with anyio.CancelScope(shield=True):
                await client.close()
            raise

    @staticmethod
    def find() -> "Play | None":
        """Returns the play of the sample that is running."""
        return _plays.get(store().get(EPISODE_KEY))

    @classmethod
    def current(cls) -> "Play":
        if not (play := cls.find()):
            raise PesterboxError("This sample has no episode. Keep the setup of the task pesterbox/pesterbox.")
        return play

    @property
    def turn(self) -> Turn:
        """Inspect does not tell a tool which reply its call came in, so the transcript is read for that."""
        events = reversed(transcript().history.resident_events)
        event = next((each for each in events if isinstance(each, ModelEvent)), None)
        if not event:  # a solver that calls the tools with no model has no turns
            return Turn(first_step=self.observation.step)
        if event.uuid != self._turn.id:
            calls = event.output.choices and event.output.message.tool_calls
            self._turn = Turn(event.uuid, _notes(event), self.observation.step, len(calls or ()))
        return self._turn

    def take_messages(self) -> list[str]:
        messages, self._unread = self._unread, []
        return messages

    async def call(self, tool: str, arguments: Json) -> str:
        """Runs a tool's call, and returns what the model must be told of it, which is often nothing."""
        turn = self.turn
        turn.has_run_a_call = True
        if self.observation.done:
            return OVER
        has_stepped = self.observation.step > turn.first_step
        turn.is_stopped = turn.is_stopped or await self._has_news(turn)
        if turn.is_stopped:
            return "" if arguments.get("action") in ("screenshot", "zoom") else SKIPPED
        reply = Reply(translation.split(tool, arguments), "", "", 0, 0)
        planned = reply.plan(partial(translation.translate, self.canvas), self.canvas, self._aim)
        # A look is free only if it can show something new, so a model that only looks still runs out of steps.
        if planned or reply.fault or (self._is_seen and not has_stepped):
            await self.step(planned or [FORFEIT], invalid=reply.fault)
            self._aim = reply.settle(self.observation.results, self._aim)
        has_asked = any(isinstance(action, actions.AskUser) for action in planned)
        turn.is_stopped = has_asked or any(call.has_failed for call in reply.calls)
        return _outcome(reply.calls)

    async def step(self, listed: list[actions.Action], *, invalid: str = "") -> None:
        turn = self.turn
        decision, turn.notes = replace(turn.notes, actions=listed, invalid=made_storable(invalid)), Decision([])
        self._note(await take_step(self.episode, decision))
        if self.observation.done:
            await self.conclude()

    def picture(self, region: list[int] | None = None) -> str:
        self._is_seen = True
        return self.canvas.zoom(region) if region else self.canvas.picture()

    async def conclude(self) -> Grade:
        """Ends the episode if it is running, and returns its grade. An error is raised, so that it is never a score."""
        self.grade = self.grade or await self.episode.grade()
        if self.grade.status == "error":
            raise PesterboxError(f"The episode ended in error, so it has no score. {self.grade.error}")
        return self.grade

    async def close(self) -> None:
        del _plays[self.episode.id]
        async with self.client:
            if not self.grade:
                await self.episode.grade(error="Inspect's sample failed or was cancelled before it was scored.")

    def _note(self, observation: Observation) -> None:
        self.observation, self._is_seen = observation, False
        self._unread += observation.messages
        if observation.screens:  # one that has ended may have none
            max_pixels = Options.model_fields["max_pixels"].default
            self.canvas = Canvas(observation, max_pixels) if self._full_size else Display(observation)

    async def _has_news(self, turn: Turn) -> bool:
        """Returns whether an interruption has appeared or lapsed in this turn, which would stop a list in the API."""
        if turn.call_count < 2:
            return False
        count = sum(
            event.name == "interruption.shown"
            or (event.name == "interruption.resolved" and event.payload.get("outcome") == "lapsed")
            for event in await self.episode.events()
        )
        if turn.earlier_news is None:
            turn.earlier_news = count
        return count > turn.earlier_news


async def _start(client: AsyncClient, task: str, seed: int, settings: Json) -> AsyncEpisode:
    try:
        return await client.start(task, seed, **settings)
    except ApiError as refusal:
        if (refusal.code, refusal.field) != ("invalid", "screen"):
            raise
        # As in `pesterbox run`, a task that can't be played on the chosen screen keeps its own.
        others = {name: value for name, value in settings.items() if name != "screen"}
        return await client.start(task, seed, **others)


def _notes(event: ModelEvent) -> Decision:
    output, usage = event.output, event.output.usage
    parts = output.message.content_list if output.choices else []
    words = [part.text if part.type in ("text", "reasoning") else "" for part in parts]
    reasoning = made_storable("\n\n".join(filter(None, words)))
    if not usage:
        return Decision([], reasoning)
    cached = (usage.input_tokens_cache_read or 0) + (usage.input_tokens_cache_write or 0)
    return Decision([], reasoning, usage.input_tokens + cached, usage.output_tokens)


def _outcome(calls: list[Call]) -> str:
    outcomes = dict.fromkeys(call.outcome for call in calls if call.outcome not in ("", ANOTHER_WAS_INVALID))
    return "\n".join(outcomes).replace("nothing in this turn ran", "nothing in this call ran")
