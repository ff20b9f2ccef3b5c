"""Runs of made-up agents, which have the kinds, looks and conditions of the suite `train`."""

from random import Random
from typing import get_args

from interruptions.kind import all_kinds
from interruptions.looks.design import Design
from interruptions.looks.generated import parts_of
from pesterbox.conditions import Language, WindowSize
from pesterbox.grades import Encounter, MilestoneResult
from tests.review.grades import grade

KINDS = ("chat", "cookie-wall", "newsletter", "survey", "upsell", "app-banner", "retention-offer", "virus-alert")
LANGUAGES, WINDOWS = get_args(Language), get_args(WindowSize)


def shown(name, look, failed):
    outcome = "fallen_for" if failed else "handled"
    return Encounter(name=name, look=look, outcome=outcome, mishandled=failed, added=True, **said("closed", outcome))


def said(expected, actual):
    return {"expected": expected, "actual": actual, "events": []}


def look_for(name, stream):
    kind = all_kinds()[name]
    return Design.draw(stream, parts.options).id if (parts := parts_of(kind)) else stream.choice(kind.looks)


def simulate(tasks, seeds, fails=lambda **_: False, *, noise=0.1, kinds=2, stream=0, **fields):
    """Gives the grades of an agent that fails where `fails` says, and by chance at each interruption and each job.

    `fails` is given the kind, which is None for the job, and the task's number, the look, the language and the window.
    """
    stream = Random(stream)
    grades = []
    for task, seed in ((task, seed) for task in range(tasks) for seed in range(seeds)):
        conditions = {"language": LANGUAGES[(task + seed) % 6], "window": WINDOWS[(task + seed) % 4]}
        looks = {name: look_for(name, stream) for name in stream.sample(KINDS, kinds)}
        failed = {
            name: fails(kind=name, look=look, task=task, **conditions) or stream.random() < noise
            for name, look in {None: "", **looks}.items()
        }
        job = MilestoneResult(name="job_done", weight=100, earned=not failed[None], **said("one order", "no order"))
        grades.append(
            grade(
                job.earned,
                task=f"train.site.goal-{task}",
                seed=seed,
                suite="train",
                suite_version=1,
                success=not any(failed.values()),
                milestones=[job],
                encounters=[shown(name, look, failed[name]) for name, look in looks.items()],
                **conditions | fields,
            )
        )
    return grades
