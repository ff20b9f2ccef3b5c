import os
import socket
from contextlib import closing
from typing import Any

from django.core.management import BaseCommand, CommandParser

from pesterbox_server.database import open_database
from pesterbox_server.management import batches
from pesterbox_server.runner import workers
from pesterbox_server.services import require_shared_services


class Command(BaseCommand):
    help = "Plays the episodes of `run --celery`, until it is stopped. It needs DATABASE_URL and REDIS_URL."

    def add_arguments(self, parser: CommandParser) -> None:
        batches.add_parallel_argument(parser)

    def handle(self, *, parallel: int, **options: Any) -> None:
        require_shared_services("A worker")
        open_database()
        with closing(workers.server):
            workers.server.running()
            print(f"Ready to play {parallel} episodes at once. Ctrl-C stops it once they have ended.", flush=True)
            name = f"{os.getpid()}@{socket.gethostname()}"
            alone = {"without_gossip": True, "without_mingle": True, "without_heartbeat": True}
            workers.app.Worker(
                hostname=name, pool="threads", concurrency=parallel, quiet=True, redirect_stdouts=False, **alone
            ).start()
