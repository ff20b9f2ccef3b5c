from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser

from pesterbox.errors import PesterboxError
from pesterbox_server.cluster import Cluster


class Command(BaseCommand):
    help = "Moves the private database to the PostgreSQL that is now installed, and keeps the old copy."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--old-bin", type=Path, metavar="DIR", help="the folder with the old version's pg_ctl (default: found)"
        )

    def handle(self, *, old_bin: Path | None, **_: Any) -> None:
        if settings.DATABASE_URL:
            raise PesterboxError("Only the private database can be moved. Unset DATABASE_URL if you mean that one.")
        print(Cluster(settings.HOME).upgrade(old_bin))
