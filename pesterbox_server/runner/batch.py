"""This module plays many episodes, and keeps each grade as it comes."""

import asyncio
import traceback
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, Self, cast

from episodes.seeds import Seed
from episodes.venues import venue_of
from grading.grader import task_facts
from grading.registry import find_task
from grading.task import AnyGoal
from outside_site.task import SiteTask
from pesterbox.agents.failures import ModelError, UnusableModel
from pesterbox.agents.sources import changed_files
from pesterbox.client import AsyncClient, AsyncEpisode, Settings
from pesterbox.conditions import DEFAULT, DEFAULT_BROWSER, BrowserName, Conditions, Language, Timing, WindowSize
from pesterbox.errors import ApiError, PesterboxError
from pesterbox.grades import Clock, Grade, ScreenKind, variant_name
from pesterbox.sites import without_secrets
from pesterbox.text import made_storable
from pesterbox_server.runner.hooks import Hooks
from pesterbox_server.runner.players import find_player, is_reference, is_scripted, sources_of

FAULTS = ("browser_failed", "database_failed", "device_failed", "site_failed")
"""These refusals cost one episode, and leave the rest of a run to go on."""


@dataclass(frozen=True)
class Job:
    task: type[AnyGoal]
    seed: int
    variant: str
    agent: str
    screen: ScreenKind
    run: str | None = None
    interruptions: str = DEFAULT
    unhinted: bool = False
    looks: dict[str, str] = field(default_factory=dict, hash=False)
    timing: Timing = "normal"
    language: Language | None = None
    window: WindowSize | None = None
    browser: BrowserName = DEFAULT_BROWSER
    device: str | None = None
    allow_physical: bool = False
    max_steps: int | None = None
    hooks: Hooks | None = None
    """Only a job on the user's own app has these."""

    @property
    def conditions(self) -> Conditions:
        return self.task.settled(Conditions.of(self), Seed(self.seed))

    @property
    def identity(self) -> tuple[object, ...]:
        return self.task.id, self.seed, self.variant, self.agent, str(self.conditions)

    @property
    def task_name(self) -> str:
        return variant_name(self.task.id, self.variant)

    @property
    def site(self) -> str | None:
        return without_secrets(self.task.options.site or "") if issubclass(self.task, SiteTask) else None

    @property
    def clock(self) -> Clock:
        return venue_of(self.screen, self.backend).clocks[0]

    @property
    def backend(self) -> str:
        return self.device.partition(":")[0] if self.device else self.task.backend

    def dump(self) -> dict[str, Any]:
        return vars(self) | {"task": [self.task.id, self.task.version], "sources": sources_of(self.agent, self.task)}

    @classmethod
    def load(cls, dumped: dict[str, Any]) -> Self:
        task_id, version = dumped["task"]
        if (task := find_task(task_id)).version != version:
            raise PesterboxError(f"The run has version {version} of {task_id}, and this machine has {task.version}.")
        given: dict[str, Any] = dumped | {"task": task}
        theirs, ours = given.pop("sources"), sources_of(dumped["agent"], task)
        if changed := changed_files(theirs, ours):
            raise PesterboxError(f"This worker loaded another {changed[0]} than the run did. Update and restart it.")
        return cls(**given)

    def __str__(self) -> str:
        chosen = Conditions.of(self).model_dump(exclude_defaults=True, exclude={"unhinted", "looks"})
        settings = (f"{name} {value}" for name, value in chosen.items())
        return ", ".join([self.task_name, f"seed {self.seed}", self.agent, *settings])


class RunStopped(PesterboxError):
    """An episode has failed as all the others would. It carries that episode's grade, which is an error."""

    def __init__(self, cause: str, grade: Grade) -> None:
        super().__init__(cause)
        self.grade = grade


def screen_for(task: type[AnyGoal], chosen: ScreenKind | None, device: str | None = None) -> ScreenKind:
    """A task that can't be played on the chosen screen keeps its own."""
    if device and "browser" not in task.displays:
        return "adb"
    return chosen if chosen and task.takes_screen(chosen) else task.default_screen()


def identity(grade: Grade) -> tuple[object, ...]:
    return grade.task, grade.seed, grade.variant, grade.agent, str(Conditions.of(grade))


async def play_job(client: AsyncClient, job: Job, on_start: Callable[[str], None] | None = None) -> Grade:
    settings: Settings = {"variant": job.variant, "screen": job.screen, "agent": job.agent, "run": job.run}
    settings |= {"interruptions": job.interruptions, "unhinted": job.unhinted, "looks": job.looks}
    settings |= {"timing": job.timing, "language": job.language, "window": job.window, "browser": job.browser}
    settings |= {"device": job.device, "allow_physical": job.allow_physical, "max_steps": job.max_steps}
    if is_scripted(job.agent):  # it reads the tree. JPEG is cheaper, but models train on the reference's pictures.
        settings |= {"tree": True, "format": "png" if is_reference(job.agent) else "jpeg"}
    name: str | None = job.task.id
    if issubclass(job.task, SiteTask):
        name, settings = None, settings | cast(Settings, job.task.options.model_dump())
    if job.hooks and (cause := await job.hooks.prepare(job.site or "", job.seed)):
        return never_started(job, cause)
    try:
        episode = await client.start(name, job.seed, **settings)
    except ApiError as refusal:
        if refusal.code not in FAULTS:
            raise
        return never_started(job, refusal.message)
    if on_start:
        on_start(episode.id)
    try:
        await _play(episode, job)
        grade = await episode.grade()
        return await job.hooks.score(episode, grade) if job.hooks else grade
    except UnusableModel as error:
        raise RunStopped(str(error), await episode.grade(error=made_storable(str(error)))) from error
    except ModelError as error:
        return await episode.grade(error=made_storable(str(error)))
    except Exception as error:
        if isinstance(error, ApiError) and error.code in FAULTS:
            return await episode.grade(error=error.message)
        return await episode.grade(error=made_storable(f"The agent raised an exception.\n{traceback.format_exc()}"))


async def _play(episode: AsyncEpisode, job: Job) -> None:
    try:
        await find_player(job.agent)(episode, job.task, job.seed, job.variant)
    except Exception:
        # When the steps run out the browser closes, and the library that was driving it raises.
        if not (episode.cdp_url and (await episode.observe()).done):
            raise


async def play_jobs(jobs: Sequence[Job], parallel: int, on_grade: Callable[[Grade], None]) -> None:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(parallel + 4))
    queue = iter(jobs)

    async def work(client: AsyncClient) -> None:
        for job in queue:
            on_grade(await play_job(client, job))

    async with AsyncClient.local() as client:
        workers = [asyncio.create_task(work(client)) for _ in range(parallel)]
        try:
            await asyncio.gather(*workers)
        finally:
            for worker in workers:
                worker.cancel()


def never_started(job: Job, cause: str) -> Grade:
    return Grade(
        episode=None,
        task=job.task.id,
        site=job.site,
        **task_facts(job.task, job.seed, job.variant),
        task_version=job.task.version,
        seed=job.seed,
        variant=job.variant,
        screen=job.screen,
        clock=job.clock,
        backend=job.backend,
        max_steps=job.max_steps or job.task.max_steps,
        **job.conditions.model_dump(),
        agent=job.agent,
        status="error",
        error=cause,
    )
