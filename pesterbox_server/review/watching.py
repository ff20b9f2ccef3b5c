"""This module plays a task's reference solution on this server, while its page watches."""

import asyncio
import threading
from concurrent.futures import Future

from django.conf import settings
from django.db import connection

from grading.task import AnyGoal
from pesterbox.client import AsyncClient
from pesterbox.errors import PesterboxError
from pesterbox_server.runner.batch import Job, play_job
from pesterbox_server.runner.players import REFERENCE


def start_reference(server_url: str, task: type[AnyGoal], seed: int, variant: str) -> str:
    """Returns the episode's id as soon as it has begun. It plays on by itself."""
    started: Future[str] = Future()

    async def play() -> None:
        async with AsyncClient(server_url, settings.API_KEY) as client:
            job = Job(task, seed, variant, REFERENCE, task.default_screen())
            grade = await play_job(client, job, on_start=started.set_result)
        if not started.done():
            raise PesterboxError(grade.error)

    def in_background() -> None:
        try:
            asyncio.run(play())
        except Exception as error:
            if not started.done():  # once it has begun, the episode's own page tells of any fault
                started.set_exception(error)

    threading.Thread(target=in_background, daemon=True).start()
    connection.close()  # back to the pool: the browser's pages need it while this request waits
    return started.result()
