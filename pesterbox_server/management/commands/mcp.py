import asyncio
import os
import signal
import sys
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from episodes.seeds import Seed
from grading.composing import compose
from pesterbox import browser_programs
from pesterbox.client import AsyncClient, AsyncEpisode
from pesterbox.conditions import Conditions
from pesterbox.errors import PesterboxError, refusing_invalid
from pesterbox.grades import Grade
from pesterbox.messages import StartRequest
from pesterbox_server.management import batches, conditions
from pesterbox_server.management.base import TaskCommand
from pesterbox_server.review.intervals import written
from pesterbox_server.runner import lifecycle
from pesterbox_server.runner.results import Results


class Command(TaskCommand):
    help = "Serves one episode over MCP on standard input and output. The agent can only observe and act."

    def add_arguments(self, parser: CommandParser) -> None:
        conditions.add_episode_arguments(parser)
        parser.add_argument("--screen", choices=["window", "headless"], help="(default: the task's own)")
        conditions.add_browser_argument(parser)
        parser.add_argument("--agent", default="mcp", help="a name to record in the grade (default: %(default)s)")
        parser.add_argument("--out", type=Path, help="the folder whose results.jsonl gets the grade")

    def handle(self, *, task: str, out: Path | None, **options: Any) -> None:
        chosen, played = conditions.chosen(options)[-1], ("seed", "variant", "screen", "agent")
        with refusing_invalid():
            request = StartRequest(task=task, **{name: options[name] for name in played}, **chosen.model_dump())
        task_type, screen = lifecycle.check_playable(request)
        compose(task_type, Seed(request.seed), request.variant, chosen)  # unsuited conditions are refused now
        browser_programs.require_for(task_type.displays, screen, request.browser)
        with batches.open_results(out, shared=True) as results:
            if results.sources_file.exists():
                raise PesterboxError(f"{results.folder} holds the results of `run` or `verify`. Choose another --out.")
            asyncio.run(_serve(request, results))


async def _serve(request: StartRequest, results: Results) -> None:
    from pesterbox.mcp_server import EpisodeServer

    async def start() -> AsyncEpisode:
        client = await stack.enter_async_context(await asyncio.to_thread(AsyncClient.local))
        settings = request.model_dump(include={"variant", "screen", "agent", *Conditions.model_fields})
        return await client.start(request.task, request.seed, run=results.run, **settings)

    def keep(grade: Grade) -> None:
        results.add(grade)
        outcome = "ended in error" if grade.score is None else f"scored {written(grade.score)}"
        print(f"{grade.task} {outcome}. Results: {results.file}", file=sys.stderr, flush=True)

    async def stop() -> None:
        try:
            await server.conclude()
        finally:
            os._exit(0)  # the thread that reads standard input can't be cancelled. The local server follows by itself.

    server = EpisodeServer(start, keep)
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, lambda: asyncio.ensure_future(stop()))
    async with AsyncExitStack() as stack:
        await server.serve_stdio()
