from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser
from django.urls import reverse

from episodes.models import Run
from pesterbox.errors import PesterboxError
from pesterbox_server.database import open_database
from pesterbox_server.listener import LOOPBACK, Listener
from pesterbox_server.management.links import open_link
from pesterbox_server.review.login import login_link
from pesterbox_server.review.standings import counted
from pesterbox_server.runner.results import run_name


class Command(BaseCommand):
    help = "Opens a run in the review panel, in your own browser, and logs you in."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("run", nargs="?", help="its name, or the folder of its results (default: the latest)")
        parser.add_argument("--port", type=int, default=0, help="(default: a free one)")

    def handle(self, *, run: str | None, port: int, **options: Any) -> None:
        listener = Listener(LOOPBACK, port)
        open_database()
        found = _find(run)
        link = listener.url + login_link(_first_page(found))
        listener.serve(lambda: open_link(f"Run {found}", link))


def _first_page(run: Run) -> str:
    if (episodes := counted(run.episodes.all())).count() == 1:
        return reverse("admin:episodes_episode_change", args=[episodes.get().id])
    return reverse("admin:episodes_run_change", args=[run.id])


def _find(given: str | None) -> Run:
    runs = Run.objects.all()
    if found := (runs.filter(name=run_name(Path(given)) or given) if given else runs).first():
        return found
    database = "the database at DATABASE_URL" if settings.DATABASE_URL else settings.HOME
    if latest := ", ".join(map(str, runs[:5])):
        raise PesterboxError(f"There is no run {given!r} in {database}. The latest are: {latest}.")
    raise PesterboxError(f"There is no run in {database}. Start one with `pesterbox run`.")
