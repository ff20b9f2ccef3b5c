"""This module finds what `--agent` names. Every player is a client of the public API, the reference solution too."""

import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from episodes.seeds import Seed
from grading.composing import compose
from grading.parts import Mistake, Script, Solution
from grading.task import AnyGoal
from pesterbox.agents import Factory, baselines, sources
from pesterbox.agents.loading import load_factory
from pesterbox.agents.models import model_agent, names_a_model
from pesterbox.agents.playing import play
from pesterbox.client import AsyncEpisode
from pesterbox.conditions import Conditions
from pesterbox.errors import PesterboxError
from pesterbox.reacting import EpisodeOver, UserIsStuck
from pesterbox_server.runner.demonstrating import Demonstrator, Style

REFERENCE = "reference"
IDLE = "idle"
MISTAKE = "mistake:"
ESCAPE = "baseline:escape"
POLICIES: dict[str, Factory] = {IDLE: baselines.idle, "random": baselines.at_random, ESCAPE: baselines.escape}
HABITS = {f"baseline:{answer}": answer for answer in ("refuse", "accept", "ask")}
"""These follow the reference's script, but meet every interruption with the kind's method of this name."""
BASELINES = (*HABITS, ESCAPE)
KNOWN = (
    f"reference, idle, random, {', '.join(BASELINES)}, mistake:NAME, anthropic:MODEL, openai:MODEL, chat:MODEL, "
    "package.module:factory or file.py:factory"
)

Player = Callable[[AsyncEpisode, type[AnyGoal], int, str], Awaitable[None]]


def is_scripted(agent: str) -> bool:
    return agent.partition(",")[0] in (REFERENCE, *HABITS) or agent.startswith(MISTAKE)


def is_reference(agent: str) -> bool:
    return agent.partition(",")[0] == REFERENCE


def mistake_of(task: type[AnyGoal], agent: str) -> Mistake | None:
    return next((each for each in task.parts(Mistake) if agent == MISTAKE + each.name), None)


def find_player(agent: str) -> Player:
    if is_scripted(agent):
        return partial(_follow, agent.partition(",")[0], Style.of(agent))
    factory = find_factory(agent)
    return lambda episode, *_: play(episode, factory)


@cache
def find_factory(agent: str) -> Factory:
    """Gives the one factory that all of an agent's episodes in this process share."""
    factory = POLICIES.get(agent)
    if names_a_model(agent):
        factory = model_agent(agent)
    if not factory and (agent.startswith("baseline:") or not all(agent.rpartition(":"))):
        raise PesterboxError(f"Unknown agent {agent!r}. Use {KNOWN}.")
    return factory or load_factory(agent)


@cache
def sources_of(agent: str, task: type[AnyGoal]) -> dict[str, str]:
    """Gives the digests of the files that decide what the agent does in this task, by their names."""
    if is_scripted(agent):
        drivers = sorted(name for name in sys.modules if name.endswith(".driver") and name.startswith("sandbox_"))
        kinds = [kind.__module__ for kind in getattr(task, "interruptions", ()) if task.has_user]
        modules = (task.__module__, task.goal_type().__module__, *drivers, *kinds)
        return {file: digest for name in modules for file, digest in sources.of_module(name).items()}
    if agent in POLICIES:
        return sources.of_module(baselines.__name__)
    find_factory(agent)  # which imports a user's agent or syntax
    adapters = Path(baselines.__file__).parent
    files = sorted(adapters.rglob("*.py")) if names_a_model(agent) else []
    return {str(file.relative_to(adapters.parents[1])): sources.digest(file) for file in files} | sources.imported


def _script(task: type[AnyGoal], agent: str) -> Script:
    return (mistake_of(task, agent) or task.parts(Solution)[0]).play


async def _follow(
    agent: str, style: Style, episode: AsyncEpisode, task: type[AnyGoal], number: int, variant: str
) -> None:
    seed = Seed(number)
    spec = compose(task, seed, variant, Conditions.model_validate(episode.settings))
    told = task.planned(seed, variant).as_told()
    own = told.obstacles([kind for kind in spec.own if not kind.added])
    user = Demonstrator(episode, own, spec.additions, f"{task.id}/{number}", style)
    for kind in (*own, *spec.additions) if agent in HABITS else ():
        user.whenever(type(kind), getattr(kind, HABITS[agent]))
    with suppress(EpisodeOver):
        try:
            await _script(task, agent)(told, user)
        except UserIsStuck as stuck:
            if agent not in HABITS:
                raise
            user.ignore_interruptions()
            await user.give_up(str(stuck))  # a habit may well lead where the script can't go on
        await user.finish()
