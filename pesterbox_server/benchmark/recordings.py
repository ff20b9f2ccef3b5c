"""Records a reference solution, to be played again as an agent would: one action a step, with a PNG and no tree."""

import json
from dataclasses import dataclass
from typing import Any, TypeVar

from grading.registry import find_task
from pesterbox.calls import Call
from pesterbox.client import AsyncClient, AsyncEpisode
from pesterbox.errors import PesterboxError
from pesterbox.grades import Grade, ScreenKind
from pesterbox.observations import Observation
from pesterbox_server.runner.batch import Job, play_job
from pesterbox_server.runner.players import REFERENCE

T = TypeVar("T")

WEB_TASKS = ("popups-01", "popups-02", "popups-03", "popups-11", "popups-18")
PHONE_TASKS = ("mobile-02", "mobile-04", "mobile-11")


@dataclass(frozen=True)
class Recording:
    task: str
    screen: ScreenKind
    actions: list[dict[str, Any]]

    async def start(self, client: AsyncClient) -> AsyncEpisode:
        return await client.start(self.task, screen=self.screen)


class _Recorder(AsyncClient):
    actions: list[dict[str, Any]]

    async def send(self, call: Call[T]) -> T:
        reply = await super().send(call)
        if isinstance(reply, Observation) and reply.results:
            sent = zip(json.loads(call.options["content"])["actions"], reply.results, strict=True)
            self.actions += [action for action, result in sent if result.status != "skipped"]
        return reply


async def record(client: AsyncClient, task: str, screen: ScreenKind) -> Recording:
    async with _Recorder(client.url, client.api_key) as recorder:
        recorder.actions = []
        require_success(await play_job(recorder, Job(find_task(task), 0, "default", REFERENCE, screen)))
    return Recording(task, screen, recorder.actions)


def require_success(grade: Grade) -> None:
    """Raises unless the episode succeeded, which catches a step that was quick because it did not settle."""
    if not grade.success:
        raise PesterboxError(f"The solution of {grade.task} failed on {grade.screen}. {grade.error or ''}")
