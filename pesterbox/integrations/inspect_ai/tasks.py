"""Defines the Inspect task. Inspect's entry point imports this module, which registers it."""

import atexit
from collections.abc import Sequence
from functools import cache, partial
from typing import Any

from pesterbox.agents import briefing
from pesterbox.client import AsyncClient, Client
from pesterbox.errors import ApiError, refusing_invalid
from pesterbox.extras import extra
from pesterbox.integrations.inspect_ai import scoring
from pesterbox.integrations.inspect_ai.agent import pesterbox_agent
from pesterbox.integrations.inspect_ai.play import Play
from pesterbox.integrations.inspect_ai.tools import DEFAULT_SCREENSHOTS
from pesterbox.integrations.selection import entries
from pesterbox.local_server import LocalServer
from pesterbox.messages import StartRequest, TaskInfo

with extra("inspect", "inspect_ai"):
    from inspect_ai import Task, task
    from inspect_ai.dataset import MemoryDataset, Sample
    from inspect_ai.model import ChatMessageSystem, ChatMessageUser
    from inspect_ai.solver import Generate, Solver, TaskState, solver

Listed = str | int | Sequence[str | int]
"""Inspect's `-T` makes a list of a value that has commas in it, and a number of one that looks like it."""

NO_INSTRUCTION_YET = "The instruction comes when the episode starts."
HOW_TO_LOOK = "Take a screenshot to start, and after any tool but the computer, since those show none."


@task(name="pesterbox")
def pesterbox_task(
    suite: str = "catalogue",
    tasks: Listed = "*",
    seeds: Listed | None = None,
    sample: int | None = None,
    variant: str | None = None,
    interruptions: Listed = "default",
    unhinted: bool = False,
    looks: dict[str, str] | None = None,
    timing: str = "normal",
    language: str | None = None,
    window: str | None = None,
    screen: str | None = None,
    max_steps: int | None = None,
    screenshots: int = DEFAULT_SCREENSHOTS,
    full_size: bool = False,
    run: str | None = None,
    url: str | None = None,
    api_key: str | None = None,
    browser: str = "chromium",
) -> Task:
    """Plays a suite, with a sample for each task, seed and case. With no `url`, it starts a server of its own."""
    if screen not in (None, "window", "headless"):
        raise ApiError.invalid("screen", f"a model needs screenshots, so choose window or headless, not {screen!r}")
    if not isinstance(screenshots, int) or screenshots < 1:
        raise ApiError.invalid("screenshots", f"{screenshots!r} is not a whole number above 0")
    settings: dict[str, Any] = {"interruptions": _joined(interruptions), "unhinted": unhinted, "looks": looks or {}}
    settings |= {"timing": timing, "language": language, "window": window, "screen": screen, "max_steps": max_steps}
    settings |= {"browser": browser, "run": None if run is None else str(run)}
    with refusing_invalid():
        StartRequest(task="any", **settings)
    if not url:
        url, api_key = _local_server().url, _local_server().api_key
    with Client(url, api_key) as client:
        chosen = entries(client, suite, _joined(tasks), None if seeds is None else _joined(seeds), sample, variant)
    samples = [_sample(*each) for each in chosen]
    has_pairs = variant is None and any(each.task.pair_kind for each in chosen)
    return Task(
        dataset=MemoryDataset(samples, name=suite),
        setup=start_episode(_Server(client.url, client.api_key), settings, full_size),
        solver=pesterbox_agent(screenshots),
        scorer=scoring.grade(),
        metrics=[scoring.means(), scoring.pairs_won()] if has_pairs else None,
        cleanup=_end_episode,
    )


class _Server:
    """Inspect logs a solver's arguments, but of an object such as this one only its type's name."""

    def __init__(self, url: str, api_key: str) -> None:
        self.connect = partial(AsyncClient, url, api_key)


@solver
def start_episode(server: _Server, settings: dict[str, Any], full_size: bool) -> Solver:
    """Starts the sample's episode, and makes the briefing and the instruction the conversation's first messages."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        name, seed = state.metadata["task"], state.metadata["seed"]
        given = settings | {"variant": state.metadata["variant"], "agent": f"inspect:{state.model}"[:200]}
        play = await Play.start(server.connect(), name, seed, given, full_size=full_size)
        state.messages = [
            ChatMessageSystem(content=f"{briefing.describe(play.canvas, briefing.WITH_TOOLS)} {HOW_TO_LOOK}"),
            ChatMessageUser(content=briefing.with_messages(play.episode.instruction, play.take_messages())),
        ]
        return state

    return solve


async def _end_episode(state: TaskState) -> None:
    if play := Play.find():
        await play.close()


def _sample(info: TaskInfo, seed: int, variant: str) -> Sample:
    name = "/".join([info.id, str(seed), *[variant] * (variant != "default")])
    facts = info.model_dump(include={"title", "platform", "goal", "part", "pair_kind", "difficulty", "version"})
    return Sample(NO_INSTRUCTION_YET, id=name, metadata={"task": info.id, "seed": seed, "variant": variant, **facts})


def _joined(value: Listed) -> str:
    return ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


@cache
def _local_server() -> LocalServer:
    """A task has no hook for its own end, so one server serves all the tasks of this process, and stops with it."""
    server = LocalServer()
    atexit.register(server.close)
    return server
