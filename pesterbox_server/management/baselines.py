"""This module plays the baselines on the episodes of a leaderboard."""

from argparse import ArgumentTypeError
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from episodes.seeds import Seed
from episodes.venues import SIMULATED_BACKENDS
from grading.composing import compose
from grading.registry import task_with_id
from pesterbox.conditions import Conditions
from pesterbox.errors import ApiError
from pesterbox.grades import Grade, ScreenKind
from pesterbox.wording import counted
from pesterbox_server.management import batches
from pesterbox_server.review.leaderboard import Entrant, Key
from pesterbox_server.runner.batch import Job, screen_for
from pesterbox_server.runner.players import BASELINES
from pesterbox_server.runner.resuming import resume

SCREEN: ScreenKind = "headless"
NAMES = {agent.removeprefix("baseline:"): agent for agent in BASELINES}


class Unplayable(Exception):
    """Its message says which episodes the baselines can't play."""


def baseline_list(text: str) -> list[str]:
    names = [] if text == "none" else [part.strip().removeprefix("baseline:") for part in text.split(",")]
    if unknown := [name for name in names if name not in NAMES]:
        raise ArgumentTypeError(f"there is no baseline {unknown[0]!r}; choose from {', '.join(NAMES)}, or give none")
    return [NAMES[name] for name in dict.fromkeys(names)]


def plan(agents: Sequence[str], given: Sequence[Entrant], shared: Mapping[Key, Grade]) -> tuple[list[Job], list[str]]:
    """Returns a job for each episode that these baselines lack, and a sentence for each sort that they can't play."""
    known = {(each.agent, key) for each in given for key in each.scored}
    jobs: list[Job] = []
    refused: Counter[str] = Counter()
    for key, grade in shared.items():
        if lacking := [agent for agent in agents if (agent, key) not in known]:
            try:
                job = _job_like(grade)
            except Unplayable as why:
                refused[str(why)] += 1
            else:
                jobs += [replace(job, agent=agent) for agent in lacking]
    return jobs, [f"The baselines can't play {counted(count, 'episode')} {why}." for why, count in refused.items()]


def play(jobs: Sequence[Job], folder: Path, parallel: int, celery: bool) -> list[Grade]:
    with batches.open_results(folder) as results:
        missing = resume(results, jobs, SCREEN, plays_as=BASELINES.__contains__)
        if missing:
            agents = ", ".join(dict.fromkeys(job.agent for job in missing))
            print(f"Playing {counted(len(missing), 'episode')} of {agents}. --baselines none skips this.", flush=True)
        return batches.play_what_is_missing(jobs, missing, results, parallel, celery)


def joined(given: Sequence[Entrant], played: Sequence[Entrant]) -> list[Entrant]:
    """Makes one entrant of each baseline. Where two runs have the same episode, the first that was named counts."""
    everyone = [*given, *played]
    entrants = [each for each in given if not each.is_baseline]
    for agent in BASELINES:
        if runs := [each for each in everyone if each.agent == agent]:
            grades = {key: grade for each in reversed(runs) for key, grade in each.scored.items()}
            entrants.append(Entrant(agent, " and ".join(each.source for each in runs), list(grades.values())))
    return entrants


def _job_like(grade: Grade) -> Job:
    if grade.site:
        raise Unplayable("on your own site, for which they have no script")
    if grade.backend not in SIMULATED_BACKENDS:
        raise Unplayable("on a real device, which gives them no accessibility tree")
    task, conditions = task_with_id(grade.task), Conditions.of(grade)
    versions = grade.task_version, grade.suite_version
    if not task or (task.version, task.suite_version) != versions or grade.variant not in task.variants:
        raise Unplayable("of tasks that this installation lacks, or has in another version")
    try:
        spec = compose(task, Seed(grade.seed), grade.variant, conditions)
    except ApiError:
        raise Unplayable("with a look, a kind or a seed that this installation refuses") from None
    max_steps = None if grade.max_steps == spec.max_steps else grade.max_steps
    return Job(task, grade.seed, grade.variant, "", screen_for(task, SCREEN), max_steps=max_steps, **dict(conditions))
