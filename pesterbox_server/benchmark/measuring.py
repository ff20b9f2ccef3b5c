"""Starts a server with a home folder of its own, and measures it from outside."""

import os
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Iterable
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import psutil

from pesterbox.client import AsyncClient
from pesterbox.local_server import LocalServer

T = TypeVar("T")

MEGABYTE = 2**20


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str = ""


@dataclass(frozen=True)
class MeasuredServer:
    client: AsyncClient
    process: psutil.Process
    folder: Path

    @property
    def processes(self) -> list[psutil.Process]:
        """Lists the server's process, and then its browsers'."""
        return process_tree(self.process)

    @property
    def postgres(self) -> list[psutil.Process]:
        return process_tree(psutil.Process(int((self.folder / "home/postgres/postmaster.pid").read_text().split()[0])))

    @property
    def temporary_files(self) -> list[Path]:
        return list((self.folder / "tmp").iterdir())


def private_variables(folder: Path) -> dict[str, str]:
    """Returns an environment that keeps the benchmark's thousands of episodes apart from the user's."""
    (folder / "tmp").mkdir()
    shared = dict.fromkeys(("DATABASE_URL", "REDIS_URL", "PESTERBOX_S3_BUCKET"), "")
    return shared | {"PESTERBOX_HOME": str(folder / "home"), "TMPDIR": str(folder / "tmp")}


@asynccontextmanager
async def start_server() -> AsyncIterator[MeasuredServer]:
    with (
        tempfile.TemporaryDirectory(prefix="bench-") as folder,
        closing(LocalServer(**private_variables(Path(folder)), PESTERBOX_MAX_HEADLESS="1000")) as server,
    ):
        async with AsyncClient(server.url, server.api_key) as client:
            yield MeasuredServer(client, psutil.Process(server.pid), Path(folder))


def process_tree(process: psutil.Process) -> list[psutil.Process]:
    return [process, *process.children(recursive=True)]


def megabytes(processes: Iterable[psutil.Process]) -> float:
    """Sums proportional set sizes, which count a shared page once. Another user's process has only a resident size."""
    total = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            try:
                total += process.memory_full_info().pss
            except (psutil.AccessDenied, AttributeError):
                total += process.memory_info().rss
    return total / MEGABYTE


async def timed(milliseconds: list[float], work: Awaitable[T]) -> T:
    began = time.perf_counter()
    result = await work
    milliseconds.append((time.perf_counter() - began) * 1000)
    return result


def hardware() -> str:
    return f"{os.cpu_count()} cores, {psutil.virtual_memory().total / MEGABYTE / 1024:.0f} GiB"
