"""Plays part of `train` in real browsers with a planted weakness, and writes the report.

Run: python -m tests.review.measure_planted side-panel|arabic|none FOLDER
"""

import os
import sys
from pathlib import Path

import django
from django.core.management import call_command

TASKS = ",".join(f"train.{site}.*" for site in ("bank", "mail", "news", "parcel", "planner", "utility"))
SEEDS = range(10_100, 10_108)


def main(weakness, folder):
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pesterbox_server.settings")
    django.setup()
    from grading.registry import select_tasks
    from pesterbox import Client
    from pesterbox_server.runner.results import write_results
    from tests.review import planted

    is_weak = {"side-panel": planted.is_a_side_panel, "arabic": planted.is_in_arabic, "none": lambda *_: False}[
        weakness
    ]
    slips = planted.by_chance(0.1)
    entries = [(task.id, seed, {}) for task in select_tasks(TASKS, "train") for seed in SEEDS]
    with Client.local() as box:
        grades = planted.play(box, f"planted {weakness}", lambda *seen: is_weak(*seen) or slips(*seen), entries)
    Path(folder).mkdir(parents=True, exist_ok=True)
    write_results(Path(folder, "results.jsonl"), grades)
    print(f"{sum(bool(each.success) for each in grades)} of {len(grades)} episodes succeeded.")
    call_command("report", folder)


if __name__ == "__main__":
    main(*sys.argv[1:])
