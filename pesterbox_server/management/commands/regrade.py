import shutil
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from itertools import count
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from episodes.models import Episode
from grading.grader import stored_grade
from grading.registry import select_tasks
from grading.regrading import regrade, stored_episodes
from pesterbox.errors import PesterboxError
from pesterbox.grades import Grade
from pesterbox.wording import counted
from pesterbox_server.database import open_database
from pesterbox_server.management.base import TaskCommand
from pesterbox_server.review.report import Report
from pesterbox_server.runner.results import lock, read_results, results_file, write_results


class Command(TaskCommand):
    help = "Grades stored episodes again, with no browser. The earlier grades are kept."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("run", type=Path, nargs="?", help="a run's folder (default: every stored episode)")
        parser.add_argument("--tasks", help="only these ids and patterns, such as 'popups-0*,popups-11'")

    def handle(self, *, run: Path | None, tasks: str | None, **_: Any) -> None:
        task_ids = None if tasks is None else {task.id for task in select_tasks(tasks)}
        if run:
            read_results(run)  # so that a wrong folder is named as such, and is given no lock
        with lock(results_file(run).parent) if run else nullcontext():
            self._regrade_all(run, task_ids)

    def _regrade_all(self, run: Path | None, task_ids: set[str] | None) -> None:
        results = read_results(run) if run else []
        open_database()
        self.problems: list[str] = []
        if run:
            wanted = [grade for grade in results if grade.episode and (task_ids is None or grade.task in task_ids)]
            earlier = self._find(wanted)
        else:
            episodes = Episode.objects.exclude(ended="").exclude(task="").reverse()
            episodes = episodes if task_ids is None else episodes.filter(task__in=task_ids)
            earlier = [(episode, stored_grade(episode)) for episode in episodes]
        fresh = {new.episode: new for episode, old in earlier if (new := self._regrade(episode, old))}
        changed = sum(fresh.get(str(episode.id), old) != old for episode, old in earlier)
        print(f"Graded {counted(len(fresh), 'episode')} again, and {changed} changed.")
        if run:
            _update_run(results_file(run), results, [fresh.get(grade.episode, grade) for grade in results])
        if self.problems:
            print(*self.problems, sep="\n", file=sys.stderr)
            raise PesterboxError(f"{len(self.problems)} could not be graded again, and keep their earlier grades.")

    def _find(self, grades: Sequence[Grade]) -> list[tuple[Episode, Grade | None]]:
        episodes = stored_episodes(grade.episode for grade in grades)
        self.problems += [
            f"{grade.task}, seed {grade.seed}: not in this database. Check PESTERBOX_HOME or DATABASE_URL."
            for grade in grades
            if grade.episode not in episodes
        ]
        return [(episodes[grade.episode], grade) for grade in grades if grade.episode in episodes]

    def _regrade(self, episode: Episode, old: Grade | None) -> Grade | None:
        try:
            new = regrade(episode.id)
        except Exception as error:
            self.problems.append(f"{episode} ({episode.id}): {type(error).__name__}: {error}")
            return None
        if new and old:
            new.unstored_screenshots = old.unstored_screenshots
        if new and new != old:
            change = "only its details" if _verdict(old) == _verdict(new) else f"{_verdict(old)} -> {_verdict(new)}"
            print(f"{episode} ({episode.id}): {change}")
        return new


def _verdict(grade: Grade | None) -> str:
    if grade is None or grade.score is None:
        return "no score"
    return ", ".join([f"{grade.score:g}", "success" if grade.success else "no success", *grade.violations])


def _update_run(file: Path, earlier: list[Grade], grades: list[Grade]) -> None:
    try:
        if grades != earlier:
            kept = next(name for number in count(1) if not (name := file.with_stem(f"{file.stem}.{number}")).exists())
            shutil.copyfile(file, kept)
            write_results(file, grades)
            print(f"Results: {file}\nEarlier: {kept}")
        print(f"Report:  {Report(grades, with_database=True).write(file.parent)}")
    except OSError as error:
        raise PesterboxError(f"Can't write to {file.parent} ({error.strerror}).") from None
