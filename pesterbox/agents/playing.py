import asyncio
import inspect
from collections.abc import Callable, Sequence
from typing import Any

from pesterbox.actions import ActionLike, Wait
from pesterbox.agents import Answer, Decision, Factory, Json
from pesterbox.client import AsyncEpisode, Episode
from pesterbox.errors import ApiError
from pesterbox.observations import ActionResult, Observation
from pesterbox.text import made_storable

FORFEIT = Wait(seconds=1)


async def play(episode: AsyncEpisode, factory: Factory) -> None:
    """Plays the episode to its end."""
    policy = await call(factory, episode.instruction)
    observation = episode.observation
    while observation and not observation.done:
        observation = await take_step(episode, await call(policy, observation))


async def take_step(episode: AsyncEpisode, answer: Answer) -> Observation:
    """Takes a step. An invalid or empty list costs one too, and the observation says why."""
    actions, notes = (answer.actions, answer.notes) if isinstance(answer, Decision) else (answer, None)
    try:
        return await episode.step(actions, notes=notes)
    except ApiError as refusal:
        if refusal.code == "episode_ended":
            return await episode.observe()
        results = as_results(refusal)
        notes_are_valid = (refusal.field or "").startswith("actions")
        observation = await episode.step(FORFEIT, notes=forfeit_notes(refusal, notes if notes_are_valid else None))
        observation.results = results
        return observation


def take_blocking_step(episode: Episode, actions: ActionLike | Sequence[ActionLike]) -> Observation:
    """Does what `take_step` does, with the blocking client."""
    try:
        return episode.step(actions)
    except ApiError as refusal:
        return forfeit_step(episode, refusal)


def forfeit_step(episode: Episode, refusal: ApiError) -> Observation:
    """Takes the step that a refused list costs, if the episode is still running."""
    if refusal.code == "episode_ended":
        return episode.observe()
    results = as_results(refusal)
    observation = episode.step(FORFEIT, notes=forfeit_notes(refusal))
    observation.results = results
    return observation


def as_results(refusal: ApiError) -> list[ActionResult]:
    """Returns what an agent is told of a refused list. A refusal that is not its fault is raised again."""
    if refusal.code not in ("invalid", "too_large"):
        raise refusal
    return [ActionResult(type="invalid", status="failed", error=refusal.message)]


def forfeit_notes(refusal: ApiError, notes: Json | None = None) -> Json:
    """Returns the notes of the step that a refused list costs, which make the grade count it."""
    return (notes or {}) | {"invalid": made_storable(refusal.message)}


async def call(function: Callable[[Any], Any], argument: object) -> Any:
    """Calls a user's function, plain or async, without holding up the event loop."""

    def guarded() -> Any:
        try:
            return function(argument)
        except (SystemExit, StopIteration) as error:  # one would end the whole run, and the other hang it
            raise RuntimeError(f"The agent raised {error!r}.") from error

    result = await asyncio.to_thread(guarded)
    return await result if inspect.isawaitable(result) else result
