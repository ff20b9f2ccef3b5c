"""A folder takes more episodes only if their scores can share a mean with those that it has."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from grading.registry import task_with_id
from pesterbox.agents import sources as user_code
from pesterbox.errors import PesterboxError
from pesterbox.grades import Grade, ScreenKind
from pesterbox_server.runner.batch import Job, screen_for
from pesterbox_server.runner.players import sources_of
from pesterbox_server.runner.results import SOURCES_FILE, Results

MAX_CAUSES_NAMED = 3


def resume(
    results: Results, jobs: Sequence[Job], screen: ScreenKind | None, plays_as: Callable[[str], bool]
) -> list[Job]:
    """Gives the jobs that are left to play. `screen` is the one that was asked for, and `plays_as` tells our agents."""
    if other := next((grade for grade in results.grades if not plays_as(grade.agent or "")), None):
        raise PesterboxError(f"{results.folder} holds the results of {other.agent!r}. Choose another --out.")
    players = {(job.agent, job.task) for job in jobs}
    sources = {name: digest for player in players for name, digest in sources_of(*player).items()}
    sources["--max-steps"] = str(jobs[0].max_steps)
    if hooks := jobs[0].hooks:
        sources |= {"--check": hooks.check or "", "--reset": hooks.reset or ""}
        sources |= user_code.imported
    if graded := [grade for grade in results.grades if grade.status == "graded"]:
        recorded = results.read_sources()
        causes = list(dict.fromkeys([*_changed_settings(graded, jobs[0], screen), *_changed_code(recorded, sources)]))
        if causes:
            unnamed = len(causes) - MAX_CAUSES_NAMED
            named = "; ".join(causes[:MAX_CAUSES_NAMED]) + (f"; and {unnamed} more" if unnamed > 0 else "")
            raise PesterboxError(
                f"{results.folder} can't be resumed, as old and new scores would not be comparable: {named}. "
                "Choose another --out, and `pesterbox compare` can set the two runs side by side."
            )
        sources |= recorded or {}
    results.write_sources(sources)
    return results.prepare_to_resume(jobs)


def _changed_settings(grades: Sequence[Grade], sample: Job, screen: ScreenKind | None) -> Iterator[str]:
    """Each grade is held against how this run would play its task, since the report pools tasks that it leaves out."""
    for grade in grades:
        if not (task := task_with_id(grade.task)):
            yield f"{grade.task} is no longer a task"
            continue
        job = replace(sample, task=task, screen=screen_for(task, screen, sample.device))
        for name, then, now in (
            ("version", grade.task_version, task.version),
            ("version", grade.verifier_version or grade.task_version, task.version),
            ("screen", grade.screen, job.screen),
            ("clock", grade.clock, job.clock),
            ("backend", grade.backend, job.backend),
        ):
            if then != now:
                yield f"the {name} of {task.id} was {then}, and is now {now}"


def _changed_code(recorded: dict[str, str] | None, sources: dict[str, str]) -> list[str]:
    if recorded is None:
        return [f"it has no {SOURCES_FILE} to say which code played"]
    return [f"{name} has changed" for name in user_code.changed_files(sources, recorded)]
