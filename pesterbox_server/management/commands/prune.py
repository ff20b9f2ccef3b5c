import sys
from argparse import ArgumentTypeError
from typing import Any

from django.core.files.storage import default_storage
from django.core.management import CommandParser
from rich.filesize import decimal

from pesterbox.errors import PesterboxError
from pesterbox.wording import counted
from pesterbox_server.database import open_database
from pesterbox_server.management.base import TaskCommand
from pesterbox_server.runner import pruning

MAX_DAYS = 36_500


def days(text: str) -> float:
    if not 0 <= float(text) <= MAX_DAYS:
        raise ArgumentTypeError(f"{text!r} is not a number of days from 0 to {MAX_DAYS}")
    return float(text)


class Command(TaskCommand):
    help = "Deletes the screenshots of old episodes, or the episodes too. It says what it will delete, and asks."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--older-than", type=days, default=30, metavar="DAYS", help="(default: %(default)s)")
        parser.add_argument("--episodes", action="store_true", help="delete their events and grades too")
        parser.add_argument("--yes", action="store_true", help="do not ask")
        parser.add_argument("--dry-run", action="store_true", help="only say what would be deleted")

    def handle(self, *, older_than: float, episodes: bool, yes: bool, dry_run: bool, **options: Any) -> None:
        open_database()
        old = pruning.older_than(older_than).only("run")
        chosen = list(old.exclude(grading_storedgrade_rows__reviews__isnull=False))
        sizes = [default_storage.size(name) for episode in chosen for name in pruning.screenshots(episode)]
        pictures = f"{counted(len(sizes), 'screenshot')} ({decimal(sum(sizes))})"
        whose = f"{counted(len(chosen), 'episode')} older than {older_than:g} days"
        if not (chosen if episodes else sizes):
            print(f"There is nothing older than {older_than:g} days to delete.")
            return
        what = f"{whose}, with their events, grades and {pictures}" if episodes else f"{pictures} of {whose}"
        print(f"This deletes {what}.")
        if reviewed := old.count() - len(chosen):
            print(f"It keeps {counted(reviewed, 'reviewed episode')}.")
        if dry_run:
            return
        if not yes and not (sys.stdin.isatty() and input("Go on? [y/N] ").strip().lower() in ("y", "yes")):
            raise PesterboxError("Nothing was deleted. Add --yes to delete without being asked.")
        for episode in chosen:
            (pruning.delete_episode if episodes else pruning.delete_screenshots)(episode)
        print("Deleted.")
