"""This module runs an episode's actions, one list at a time, on the server's event loop."""

import asyncio
import logging
import time
import traceback
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from uuid import UUID

from episodes.conversation import take_unread
from episodes.locking import in_database, unlocked, with_episode
from episodes.models import Episode
from grading.registry import find_task
from interruptions import engine
from pesterbox import actions
from pesterbox.errors import ApiError
from pesterbox.grades import Ending
from pesterbox.messages import Stepped, StepRequest, ViewOptions
from pesterbox.observations import ActionResult, Observation
from pesterbox_server.runner import lateness, lifecycle, outages, recording
from pesterbox_server.runner.loops import LoopDetector
from pesterbox_server.runner.progress import read_progress
from pesterbox_server.runner.step_limiter import step_limiter
from pesterbox_server.screens.adb import AdbDevice
from pesterbox_server.screens.controller import ClosedByAgent, Controller, ControllerFault

logger = logging.getLogger(__name__)

REALTIME_POLL_SECONDS = 0.1
_WITHOUT_A_SCREEN = (actions.ReadFile, actions.WriteFile, actions.AskUser, actions.Finish)

Meanwhile = Callable[[], Awaitable[None]] | None
"""This work runs beside a step's screenshot, once its pages have settled. It must not raise."""


@dataclass(frozen=True)
class StepState:
    """This is what a step needs to know of its episode between two transactions."""

    episode: Episode
    surprises: int

    @classmethod
    def of(cls, episode: Episode) -> "StepState":
        return cls(episode, engine.surprises(episode))


class Stepper:
    def __init__(self, episode_id: UUID) -> None:
        self.episode_id = episode_id
        self.screens: dict[actions.ScreenName, Controller] = {}
        self.last_used = time.monotonic()
        self.turn = asyncio.Lock()
        self._was_taken = False
        """Something late has taken an action of this step."""
        self._last_reply: dict[str | None, Observation] = {}
        self._loops = LoopDetector()

    async def step(self, request: StepRequest, key: str | None = None, meanwhile: Meanwhile = None) -> Observation:
        """A step with the same `key` as the last is one whose reply was lost, and is only answered again."""
        async with self._taking_turn():
            if key in self._last_reply:
                return self._last_reply[key]
            state, reply = await self._begin(request)
            if reply:
                return reply
            async with step_limiter().slot() if self.screens and state.episode.is_stepped else nullcontext():
                observation = await self._play(request, state, partial(self._look, request, meanwhile))
            self._last_reply = {key: observation} if key else {}
            return observation

    async def replay(self, request: StepRequest, seen: Observation) -> Observation:
        """Takes a step that a twin has taken, and stores the twin's screenshots in place of new ones."""

        async def look() -> Observation:
            episode = await in_database(unlocked, self.episode_id)
            async with self._ending_on_failure():
                await self._catch_up(episode)
                for screen in list(self.screens.values()):
                    await screen.skip_capture()
            seen.messages = await self._unread(episode)
            return seen

        async with self._taking_turn():
            return await self._play(request, (await self._begin(request))[0], look)

    async def step_with_progress(self, request: StepRequest, key: str | None = None) -> Stepped:
        """Reads progress while the browser draws. It gives none if that failed, or if the step ended the episode."""
        stepped = Stepped()

        async def read() -> None:
            with suppress(Exception):  # whoever asks again is told the cause
                stepped.progress = await in_database(read_progress, self.episode_id)

        stepped.observation = await self.step(request, key, read)
        return Stepped(observation=stepped.observation) if stepped.observation.done else stepped

    async def observe(self, view: ViewOptions, *, is_first: bool = False) -> Observation:
        async with self._taking_turn():
            observation = await self._look(view)
            if is_first:
                await recording.record(self.episode_id, None, observation)
            return observation

    async def end(self, how: Ending, message: str | None = None) -> None:
        async with self._taking_turn():
            async with self._ending_on_failure():
                for screen in list(self.screens.values()):
                    await screen.check()
            await self._conclude(how, message)

    async def fail(self, cause: str) -> None:
        await in_database(outages.fail_episode, cause, id=self.episode_id)
        await self.close_screens()

    async def close_screens(self) -> None:
        screens, self.screens = self.screens, {}
        await asyncio.gather(*(screen.close() for screen in screens.values()))

    def _screen_for(self, action: actions.ScreenAction) -> Controller | None:
        return self.screens.get(action.screen) if action.screen else next(iter(self.screens.values()), None)

    def _validate(self, listed: Sequence[actions.Action]) -> None:
        """Checks the whole list, before any of it runs."""
        for index, action in enumerate(listed):
            refusal = None
            if not self.screens:
                if not isinstance(action, _WITHOUT_A_SCREEN):
                    refusal = (
                        "type",
                        "on the `own` screen, steps take only read_file, write_file, ask_user and finish",
                    )
            elif isinstance(action, actions.ScreenAction):
                if screen := self._screen_for(action):
                    refusal = screen.refusal(action)
                else:
                    refusal = ("screen", f"this episode has no {action.screen}; it has {' and '.join(self.screens)}")
            if refusal:
                raise ApiError.invalid(f"actions[{index}].{refusal[0]}", refusal[1])

    async def _begin(self, request: StepRequest) -> tuple[StepState, Observation | None]:
        """Returns the state, and the earlier reply if the request has been answered before."""
        state, reply = await in_database(_read_start, self.episode_id, request.request_id)
        if not reply:
            self._validate(request.actions)
            if (notes := request.notes) and (notes.invalid or notes.input_tokens or notes.output_tokens):
                await with_episode(self.episode_id, lifecycle.count_notes, notes)
        return state, reply

    async def _play(
        self, request: StepRequest, start: StepState, look: Callable[[], Awaitable[Observation]]
    ) -> Observation:
        results: list[ActionResult] = []
        ending, self._was_taken = None, False
        async with self._ending_on_failure():
            ending = await self._run(request.actions, start, results)
        results += [ActionResult(type=each.type, status="skipped") for each in request.actions[len(results) :]]
        observation = await look()
        observation.results = results
        await self._count_loop(request, observation)
        if ending:
            await self._conclude(*ending)
            observation.done = True
        await recording.record(self.episode_id, lateness.as_slip(request) if self._was_taken else request, observation)
        return observation

    async def _count_loop(self, request: StepRequest, after: Observation) -> None:
        is_invalid = request.notes and request.notes.invalid
        if not is_invalid and self._loops.begins_a_loop(request.actions, after):
            await with_episode(self.episode_id, lifecycle.count_loop)

    async def _run(
        self, listed: Sequence[actions.Action], start: StepState, results: list[ActionResult]
    ) -> tuple[Ending, str | None] | None:
        """Returns how the episode is to end, and the agent's last words, if these actions end it."""
        for action in listed:
            state = await self._meet_late(action, start, results) or await self._perform(action, start, results)
            if lifecycle.hands_back(state.episode, action) and results[-1].status != "interrupted":
                return "finished", getattr(action, "message", None)
            if state.episode.steps >= state.episode.max_steps:
                return "step_limit", None
            has_news = state.surprises > start.surprises or isinstance(action, actions.AskUser)
            if results[-1].error or not state.episode.is_running or has_news:
                break
            await self._catch_up(state.episode)
        return None

    async def _meet_late(
        self, action: actions.Action, start: StepState, results: list[ActionResult]
    ) -> StepState | None:
        """Lets a late interruption arrive. If that takes the action, adds the result and returns the state."""
        if not start.episode.is_late:
            return None
        result, state = await with_episode(self.episode_id, _meet_late, action)
        if not result:
            await self._catch_up(state.episode)
            return None
        results.append(result)
        self._was_taken = True
        return state

    async def _perform(self, action: actions.Action, start: StepState, results: list[ActionResult]) -> StepState:
        was_cut_short = False
        if isinstance(action, actions.ScreenAction) and (screen := self._screen_for(action)):
            try:
                await screen.perform(action)
            except ClosedByAgent:
                results.append((await with_episode(self.episode_id, complete, action))[0])
                raise
        elif isinstance(action, actions.Wait) and not start.episode.is_stepped:
            was_cut_short = await self._wait_in_real_time(action.seconds, start)
        result, state = await with_episode(self.episode_id, complete, action)
        results.append(result.model_copy(update={"status": "interrupted"}) if was_cut_short else result)
        if isinstance(action, actions.Wait) and start.episode.is_stepped:
            for each in list(self.screens.values()):
                await each.pause(min(action.seconds, state.episode.time - start.episode.time))
        return state

    async def _catch_up(self, episode: Episode) -> None:
        for screen in list(self.screens.values()):
            await screen.catch_up(episode.revision)

    async def _conclude(self, how: Ending, message: str | None = None) -> None:
        async with self._ending_on_failure():
            devices = [each for each in self.screens.values() if isinstance(each, AdbDevice)]
            source = next(iter(devices or self.screens.values()), None)
            captures = {}
            if source:
                captures = {name: await source.collect(name) for name in await with_episode(self.episode_id, _captures)}
            await with_episode(self.episode_id, lifecycle.end, how, message, captures)
            await self.close_screens()

    async def _wait_in_real_time(self, seconds: float, start: StepState) -> bool:
        until = time.monotonic() + seconds
        while (left := until - time.monotonic()) > 0:
            await asyncio.sleep(min(left, REALTIME_POLL_SECONDS))
            state = await with_episode(self.episode_id, StepState.of)
            if state.surprises > start.surprises or not state.episode.is_running:
                return True
        return False

    async def _look(self, view: ViewOptions, meanwhile: Meanwhile = None) -> Observation:
        episode = await in_database(unlocked, self.episode_id)
        observation = await self._capture(episode, view, meanwhile)
        observation.messages = await self._unread(episode)
        return observation

    async def _unread(self, episode: Episode) -> list[str]:
        return await with_episode(self.episode_id, take_unread) if episode.has_user else []

    async def _capture(self, episode: Episode, view: ViewOptions, meanwhile: Meanwhile = None) -> Observation:
        async with self._ending_on_failure():
            if screens := dict(self.screens):
                if episode.is_running:
                    await self._catch_up(episode)
                working = asyncio.ensure_future(meanwhile()) if meanwhile else None
                try:
                    shots = {name: await screen.capture(view) for name, screen in screens.items()}
                finally:
                    if working:
                        await working
                if not episode.is_running:
                    await self.close_screens()
                return Observation(
                    step=episode.steps,
                    time=episode.time,
                    done=not episode.is_running,
                    url=next(iter(shots.values())).url,
                    screens={name: each.shot for name, each in shots.items()},
                )
        return await with_episode(self.episode_id, recording.last_observation)

    @asynccontextmanager
    async def _taking_turn(self) -> AsyncIterator[None]:
        async with self.turn:
            try:
                yield
            except Exception as error:
                if outages.is_outage(error):
                    await self.fail(f"PostgreSQL failed during a step: {error}")
                raise
            finally:
                self.last_used = time.monotonic()

    @asynccontextmanager
    async def _ending_on_failure(self) -> AsyncIterator[None]:
        """Whatever goes wrong inside ends the episode: graded if the agent did it, and else as an error."""
        had_screens = bool(self.screens)
        try:
            yield
        except ClosedByAgent:
            await self._conclude("abandoned")
        except ControllerFault as fault:
            await self.fail(str(fault))
        except Exception:
            if self.screens or not had_screens:  # or else they were closed under it, as when the server stops
                logger.exception("Episode %s failed.", self.episode_id)
            await self.fail(traceback.format_exc())


def _captures(episode: Episode) -> Sequence[str]:
    return ["after"] if episode.venue.reads_snapshots else find_task(episode.task).captures


def _read_start(episode_id: UUID, request_id: str | None) -> tuple[StepState, Observation | None]:
    episode = unlocked(episode_id)
    reply = recording.earlier_reply(episode, request_id)
    if not reply:
        lifecycle.require_running(episode)
    return StepState.of(episode), reply


def _meet_late(episode: Episode, action: actions.Action) -> tuple[ActionResult | None, StepState]:
    result = lateness.count_taken(episode, action) if lateness.takes_action(episode, action) else None
    return result, StepState.of(episode)


def complete(episode: Episode, action: actions.Action) -> tuple[ActionResult, StepState]:
    result = (
        lifecycle.complete(episode, action) if episode.is_running else ActionResult(type=action.type, status="skipped")
    )
    return result, StepState.of(episode)
