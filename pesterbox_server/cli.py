"""`pesterbox`, `manage.py` and `bin/pesterbox` all start here."""

import atexit
import gc
import os
import sys
from contextlib import AbstractContextManager, nullcontext

import django
from django.conf import settings
from django.core.management import execute_from_command_line, get_commands

from pesterbox.errors import PesterboxError
from pesterbox.terminal import escape_output
from pesterbox_server.cluster import Cluster
from pesterbox_server.database import open_database

USAGE = """\
usage: pesterbox COMMAND [--help]

  run          play tasks with an agent, and print its scores
  serve        serve the sites, the API and the admin panel
  play         play a task yourself, in your own Chrome
  review       open a run in the review panel
  report       write a run's report again, with its reviews
  compare      compare two runs, episode by episode
  leaderboard  rank runs on one page, beside the baselines
  export       write a run as CSV, and its trajectories as JSONL and images
  regrade      grade stored episodes again, with no browser
  mcp          serve one task to an MCP client
  tasks        list the tasks
  device       list, check, set up and read real devices
  verify       check that solutions and mistakes score what they declare
  worker       play the episodes of `run --celery`
  bench        measure speed and memory
  prune        delete old screenshots or episodes
  doctor       say what is missing, and how to install it

After PostgreSQL's major version changes, `pesterbox upgradedb` moves the private database to it.
Django's commands work too; `pesterbox help --commands` lists them."""

ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000
_NEED_NO_DATABASE = ("check", "version")
_MANAGE_THE_SCHEMA = ("migrate", "makemigrations", "showmigrations", "sqlmigrate", "dbshell")


def main() -> None:
    arguments = sys.argv[1:]
    if arguments in ([], ["help"], ["-h"], ["--help"]):
        print(USAGE)
        return
    if arguments[0] != "shell":  # its line editor draws with escapes
        escape_output()
    collect_garbage_rarely()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pesterbox_server.settings")
    try:
        django.setup()
        with _database_for(arguments[0]):
            execute_from_command_line(["pesterbox", *arguments])
    except PesterboxError as error:
        sys.exit(f"pesterbox: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def collect_garbage_rarely() -> None:
    """Avoids searching for cycles, above all at exit, since most objects here are classes that live for good."""
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


def _database_for(command: str) -> AbstractContextManager[None]:
    # Pesterbox's own commands open the database themselves, once they have checked their arguments.
    if command in _NEED_NO_DATABASE or get_commands().get(command) in (None, "pesterbox_server"):
        return nullcontext()
    open_database(migrate=command not in _MANAGE_THE_SCHEMA)
    return Cluster(settings.HOME).exclusively() if command == "migrate" else nullcontext()
