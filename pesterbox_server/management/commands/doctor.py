from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from typing import Any

from django.conf import settings

from grading.registry import all_tasks
from pesterbox import browser_programs, chrome_for_testing, packages, programs
from pesterbox.client import Client
from pesterbox.errors import PesterboxError
from pesterbox_server import fonts
from pesterbox_server.database import open_database
from pesterbox_server.management.base import TaskCommand


class Command(TaskCommand):
    help = "Says what is missing, and the command that installs it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--download-chrome", action="store_true", help="get or update Chrome for Testing, and print its path"
        )

    def handle(self, *, download_chrome: bool, **options: Any) -> None:
        if download_chrome:
            self.stdout.write(str(chrome_for_testing.install(update=True)))
            return
        essentials = [
            self.report("Browser", lambda: str(programs.CHROME.require())),
            self.report("Headless browser", lambda: str(programs.headless_chrome().require())),
            self.report("X server", lambda: str(programs.XVFB.require())),
            self.report("Database", _database),
        ]
        is_ready = all([self.report("Fonts", _fonts), all(essentials) and self.report("Episode", _episode)])
        for browser, needed in browser_programs.NEEDED_BY.items():
            self.report_optional(f"--browser {browser}", needed)
        if not is_ready:
            raise SystemExit(1)

    def report_optional(self, subject: str, needed: Sequence[programs.Program]) -> None:
        if advice := [program.advice for program in needed if not program.find()]:
            self.stdout.write(f"optional {subject}: {' '.join(advice)}")
        else:
            self.stdout.write(f"ok       {subject}: {', '.join(str(program.find()) for program in needed)}")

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
    if missing := " ".join(fonts.missing_packages()):
        how = packages.apt_advice(missing) or f"Install those of Debian's {missing}"
        raise PesterboxError(f"Sites will look different. {how} (or put their files in {fonts.user_folder()}).")
    return "all installed"


def _episode() -> str:
    samples = {display: task for task in all_tasks().values() if len(task.displays) == 1 for display in task.displays}
    with Client.local() as client:
        for task in samples.values():
            if error := client.start(task.id, agent="doctor").grade().error:
                raise PesterboxError(error)
    return f"one started and was graded on each screen ({', '.join(sorted(samples))})"
