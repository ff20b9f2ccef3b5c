import shutil
import subprocess
from collections.abc import Callable
from importlib.resources import files
from typing import Any

from django.conf import settings

from grading.registry import all_tasks
from pesterbox import programs
from pesterbox.client import Client
from pesterbox.errors import PesterboxError
from pesterbox_server.database import open_database
from pesterbox_server.management.base import TaskCommand


class Command(TaskCommand):
    help = "Says what is missing, and the command that installs it."

    def handle(self, **options: Any) -> None:
        essentials = [
            self.report("Browser", lambda: str(programs.CHROME.require())),
            self.report("Headless browser", lambda: str(programs.headless_chrome().require())),
            self.report("X server", lambda: str(programs.XVFB.require())),
            self.report("Database", _database),
        ]
        if not all([self.report("Fonts", _fonts), all(essentials) and self.report("Episode", _episode)]):
            raise SystemExit(1)

    def report(self, subject: str, examine: Callable[[], str]) -> bool:
        try:
            self.stdout.write(f"ok       {subject}: {examine()}")
        except PesterboxError as error:
            self.stdout.write(f"MISSING  {subject}: {error}")
            return False
        return True


def _database() -> str:
    open_database()
    return "at DATABASE_URL" if settings.DATABASE_URL else f"private, in {settings.HOME}"


def _fonts() -> str:
    listing = subprocess.getoutput("fc-list : family") if shutil.which("fc-list") else ""
    installed = {family for line in listing.splitlines() for family in line.split(",")}
    fonts = (line.split(":") for line in files("pesterbox_server").joinpath("fonts.txt").read_text().splitlines())
    if packages := [package for package, family in fonts if family not in installed]:
        raise PesterboxError(f"Sites will look different. On Debian, run: sudo apt-get install {' '.join(packages)}")
    return "all installed"


def _episode() -> str:
    samples = {display: task for task in all_tasks().values() if len(task.displays) == 1 for display in task.displays}
    with Client.local() as client:
        for task in samples.values():
            if error := client.start(task.id, agent="doctor").grade().error:
                raise PesterboxError(error)
    return f"one started and was graded on each screen ({', '.join(sorted(samples))})"
