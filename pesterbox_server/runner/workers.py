"""This module plays jobs on Celery workers.

A message only names an `Assignment`, which a worker claims and then holds on a lease. So a message that comes twice
does nothing, a dead worker's job is sent again, and the first grade to be stored is the one that counts.
"""

import asyncio
import threading
import time
import traceback
import uuid
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from typing import Any

from celery import Celery
from django.conf import settings
from django.db import connection
from django.db.models import F, QuerySet
from django.db.models.functions import Now
from kombu.exceptions import OperationalError
from redis import Redis, RedisError

from pesterbox import calls
from pesterbox.client import AsyncClient, Client
from pesterbox.errors import PesterboxError
from pesterbox.grades import Grade
from pesterbox.local_server import LocalServer
from pesterbox_server.runner import leases
from pesterbox_server.runner.batch import Job, RunStopped, never_started, play_job
from pesterbox_server.runner.models import Assignment

QUEUE = "pesterbox"
MAX_ATTEMPTS = 3
POLL_SECONDS = 0.5
_REDIS_ERRORS = (RedisError, OperationalError)
_SOCKET_TIMEOUTS: dict[str, Any] = {"socket_timeout": 10, "socket_connect_timeout": 10}

app = Celery("pesterbox", broker=settings.REDIS_URL, fixups=[])
app.conf.update(
    task_default_queue=QUEUE,
    task_ignore_result=True,
    task_acks_late=True,  # with the next, a busy worker leaves waiting jobs to the others
    worker_prefetch_multiplier=1,
    worker_hijack_root_logger=False,
    broker_connection_max_retries=None,  # a worker waits for Redis however long it takes
    broker_transport_options=_SOCKET_TIMEOUTS,
)


def play_on_workers(jobs: Sequence[Job], on_grade: Callable[[Grade], None]) -> None:
    batch = uuid.uuid4()
    assignments = Assignment.objects.filter(batch=batch)
    try:
        Assignment.objects.bulk_create((Assignment(batch=batch, job=job.dump()) for job in jobs), batch_size=1000)
        with Redis.from_url(settings.REDIS_URL, **_SOCKET_TIMEOUTS) as redis:
            _see_through(assignments, redis, on_grade)
    finally:
        assignments.delete()


def has_workers() -> bool:
    try:
        return bool(app.control.ping(limit=1))
    except _REDIS_ERRORS:
        return False


def _see_through(assignments: QuerySet[Assignment], redis: Redis, on_grade: Callable[[Grade], None]) -> None:
    """Grades come through PostgreSQL, so they are collected whether or not Redis answers."""
    is_sent, last_answer = False, time.monotonic()
    while assignments.exists():
        try:
            _collect(assignments, on_grade)
            if not redis.llen(QUEUE) or not is_sent:  # if it is empty, Redis may have restarted and lost them
                _send(assignments)
            is_sent, last_answer = True, time.monotonic()
        except _REDIS_ERRORS as error:
            is_sent = False
            if time.monotonic() - last_answer > settings.REDIS_TIMEOUT and assignments.exists():
                raise PesterboxError(
                    f"Redis has not answered for {settings.REDIS_TIMEOUT} s ({str(error).rstrip('.')}). "
                    "Every finished grade is kept, so the run can be resumed once it is back."
                ) from None
        time.sleep(POLL_SECONDS)


def _send(assignments: QuerySet[Assignment]) -> None:
    for assignment_id in assignments.filter(lease_until=None).order_by("id").values_list("id", flat=True):
        play.delay(assignment_id)


def _collect(assignments: QuerySet[Assignment], on_grade: Callable[[Grade], None]) -> None:
    for done in assignments.filter(grade__isnull=False).order_by("error"):
        if done.error:  # with a grade, it is the reason to stop, and it comes after the others so that they are kept
            raise RunStopped(done.error, Grade.model_validate(done.grade))
        on_grade(Grade.model_validate(done.grade))
        done.delete()
    for lost in assignments.filter(grade__isnull=True, lease_until__lte=Now()):
        leases.reap()
        if lost.attempts < MAX_ATTEMPTS:
            assignments.filter(id=lost.id).update(lease_until=None)
            play.delay(lost.id)
        else:
            cause = f"{MAX_ATTEMPTS} workers failed to play it.\n{lost.error or 'The last one died.'}"
            on_grade(never_started(Job.load(lost.job), cause))
            lost.delete()


class WorkerServer:
    """This server holds the worker's screens. It is started again if it dies."""

    def __init__(self) -> None:
        self._server: LocalServer | None = None
        self._lock = threading.Lock()

    def running(self) -> LocalServer:
        with self._lock:
            if not (self._server and self._server.is_running):
                self._server = LocalServer()
            return self._server

    def close(self) -> None:
        if self._server:
            self._server.close()


server = WorkerServer()


@app.task(name="pesterbox.play")  # type: ignore[untyped-decorator]
def play(assignment_id: int) -> None:
    with closing(connection):
        assignment = Assignment.objects.filter(id=assignment_id, grade__isnull=True)
        claim = {"lease_until": Now() + leases.LEASE, "attempts": F("attempts") + 1, "worker": (me := uuid.uuid4())}
        if not assignment.filter(lease_until=None).update(**claim):
            return
        mine = assignment.filter(worker=me, lease_until__isnull=False)
        try:
            if claimed := mine.first():
                grade = _play_holding(mine, Job.load(claimed.job))
                mine.update(grade=grade.model_dump(mode="json"), error="")
        except RunStopped as stop:
            mine.update(grade=stop.grade.model_dump(mode="json"), error=str(stop))
        except Exception:
            mine.update(lease_until=Now(), error=traceback.format_exc())


def _play_holding(assignment: QuerySet[Assignment], job: Job) -> Grade:
    """The agent has a thread of its own, so however long it thinks, the lease is renewed."""
    local = server.running()
    started: list[str] = []

    async def to_the_end() -> Grade:
        async with AsyncClient(local.url, local.api_key) as client:
            return await play_job(client, job, started.append)

    with ThreadPoolExecutor(1) as thread:
        playing = thread.submit(asyncio.run, to_the_end())
        while True:
            connection.close()
            if wait([playing], leases.RENEWAL_SECONDS).done:
                return playing.result()
            if not assignment.update(lease_until=Now() + leases.LEASE) and started:
                with Client(local.url, local.api_key) as client:
                    client.send(calls.grade(started[0], error="Its run was stopped, or gave it to another worker."))
