"""Makes the files beside it. It runs on the released commit, and not on this one: see README.md."""

import gzip
import os
import pkgutil
import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import django

HERE = Path(__file__).parent

RUNS = {
    "web": "--agent reference --tasks popups-18,popups-19",
    "twin-and-storm": "--agent reference --tasks popups-11 --interruptions none --interruptions storm",
    "checkout": "--agent mistake:agrees_to_everything_and_buys_a_look_alike --tasks popups-02",
    "cookie-settings": "--agent mistake:accepts_then_thinks_again --tasks popups-01",
    "devices": "--agent reference --tasks mobile-01,mobile-06,mobile-16,popups-09",
    "windows": "--agent mistake:answers_the_call --tasks popups-16",
    "left-open": "--agent make.py:leave_open --tasks mobile-01,mobile-06,popups-09,popups-16",
    "pictured": "--agent make.py:give_up --tasks popups-11",
}

# By a word of the instruction: points to click, text to type and seconds to wait.
STEPS = {
    "Audio Recorder": [(309, 1238), (383, 228), (309, 680)],
    "ScanIt": [(278, 1085), "ScanIt", (93, 321), (302, 854)],
    "Kinfolio": [(790, 125), (410, 252), (730, 335), (918, 561), 5, (167, 13)],
    "Expense requests": [(707, 777), (397, 777)],
}


def leave_open(instruction):
    """Returns an agent that stops with a dialog or a menu open."""
    steps = iter(next(steps for word, steps in STEPS.items() if word in instruction))

    def act(observation):
        match next(steps, None):
            case (x, y):
                return [{"type": "click", "x": x, "y": y}]
            case str(text):
                return [{"type": "type", "text": text}]
            case int(seconds):
                return [{"type": "wait", "seconds": seconds}]
        return [{"type": "finish"}]

    return act


def give_up(instruction):
    return lambda observation: [{"type": "finish"}]


def play(manage):
    for name, options in RUNS.items():
        command = [sys.executable, manage, "run", "--screen", "headless", "--out", f"results/{name}", *options.split()]
        environment = {**os.environ, "PESTERBOX_RECORD_SCREENSHOTS": str(int(name == "pictured"))}
        subprocess.run(command, cwd=HERE, env=environment, check=True)
        (HERE / "results" / name / "report.html").unlink()


def review_and_dump():
    from django.conf import settings
    from django.contrib.auth.models import User
    from review.models import Review

    from grading.models import StoredGrade
    from pesterbox_server.database import open_database

    open_database()
    grade, reviewer = StoredGrade.unscoped.get(episode__task="popups-02"), User.objects.create_user("reviewer")
    Review.objects.create(grade=grade, reviewer=reviewer, verdict="wrong", score=0.5, note="The cable is near enough.")
    database = settings.DATABASES["default"]
    place = ["--host", database["HOST"], "--username", database["USER"], database["NAME"]]
    dump = subprocess.check_output(["pg_dump", "--no-owner", "--no-privileges", "--rows-per-insert=500", *place])
    without_psql_commands = re.sub(rb"(?m)^\\(un)?restrict .*", b"", dump)
    (HERE / "database.sql.gz").write_bytes(gzip.compress(without_psql_commands, mtime=0))
    shutil.copytree(settings.MEDIA_ROOT, HERE / "media")


def list_screens():
    import sandbox_devices
    from sandbox_devices.screen import Screen

    def descendants(cls):
        return {each for child in cls.__subclasses__() for each in (child, *descendants(child))}

    for module in pkgutil.walk_packages(sandbox_devices.__path__, "sandbox_devices."):
        import_module(module.name)
    lines = sorted(" ".join([each.identifier(), *each.model_fields]) + "\n" for each in descendants(Screen))
    (HERE / "screens.txt").write_text("".join(lines))


if __name__ == "__main__":
    play(Path(sys.argv[1]).resolve())
    os.environ["DJANGO_SETTINGS_MODULE"] = "pesterbox_server.settings"
    django.setup()
    review_and_dump()
    list_screens()
