from typing import Any

from daphne.management.commands import runserver

from pesterbox_server.database import open_database
from pesterbox_server.server import Server


class Command(runserver.Command):  # type: ignore[misc]
    """Wraps Daphne's command. As an installed app, Daphne would have every other command import Twisted."""

    server_cls = Server

    def handle(self, *arguments: Any, **options: Any) -> None:
        open_database()
        super().handle(*arguments, **options)
