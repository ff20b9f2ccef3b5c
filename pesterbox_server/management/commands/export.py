import sys
from collections.abc import Mapping, Sequence
from itertools import compress
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from grading.regrading import stored_episodes
from pesterbox.errors import PesterboxError
from pesterbox.grades import Grade
from pesterbox.wording import counted
from pesterbox_server.database import open_database
from pesterbox_server.management import data_sets
from pesterbox_server.management.base import TaskCommand
from pesterbox_server.management.records import open_records
from pesterbox_server.review.exporting import TrajectoryWriter, write_csv
from pesterbox_server.review.verdicts import Verdict, is_doubted_success, reviewed, reviews_of
from pesterbox_server.runner.results import read_results, results_file

FORMATS = ("trajectories", "sft", "prompt-completion", "preference")


class Command(TaskCommand):
    help = "Writes a run's results as CSV and its trajectories as JSONL, or a data set for training as Parquet."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("run", type=Path, help="a run's folder, or its results.jsonl")
        parser.add_argument("--out", type=Path, help="the folder to write to (default: export, in the run's folder)")
        parser.add_argument("--format", choices=FORMATS, default=FORMATS[0], help="(default: %(default)s)")
        parser.add_argument("--csv-only", action="store_true", help="leave out the trajectories; needs no database")
        parser.add_argument("--successes", action="store_true", help="only the episodes that succeeded, as reviewed")
        data_sets.add_arguments(parser)

    def handle(
        self, *, run: Path, out: Path | None, format: str, csv_only: bool, successes: bool, **options: Any
    ) -> None:
        folder = out or results_file(run).parent / ("preferences" if format == "preference" else "export")
        try:
            if format == "trajectories":
                data_sets.refuse_options(options)
                _export_run(run, folder, csv_only=csv_only, successes=successes)
            elif csv_only:
                raise PesterboxError(f"--csv-only does not go with --format {format}.")
            else:
                data_sets.export(run, folder, format, options)
        except OSError as error:
            raise PesterboxError(f"Can't write to {folder} ({error.strerror}). Choose another --out.") from None


def _export_run(run: Path, folder: Path, *, csv_only: bool, successes: bool) -> None:
    grades = read_results(run)
    if not csv_only:
        open_database()
    verdicts = reviews_of(grades) if not csv_only or open_records(grades) else {}
    if successes:
        grades = _successes(grades, verdicts)
    if not grades:
        raise PesterboxError(f"No episode in {run} succeeded, so there is nothing to export.")
    folder.mkdir(parents=True, exist_ok=True)
    write_csv(grades, verdicts, folder / "results.csv")
    print(f"Results ({len(grades)}): {folder / 'results.csv'}")
    if not csv_only:
        _export_trajectories([grade for grade in grades if grade.episode], TrajectoryWriter(folder, verdicts))


def _successes(grades: Sequence[Grade], verdicts: Mapping[str, Verdict]) -> list[Grade]:
    """Returns the grades, as the grader gave them, of the episodes that succeeded as reviewed."""
    trusted = [grade for grade in grades if not is_doubted_success(grade, verdicts)]
    if doubted := len(grades) - len(trusted):
        print(f"Left out {counted(doubted, 'episode')}: {data_sets.DISPUTED}.", file=sys.stderr)
    return list(compress(trusted, (grade.success for grade in reviewed(trusted, verdicts))))


def _export_trajectories(grades: Sequence[Grade], writer: TrajectoryWriter) -> None:
    episodes = stored_episodes(grade.episode for grade in grades)
    if found := [(episodes[grade.episode], grade) for grade in grades if grade.episode in episodes]:
        writer.write(found)
        print(f"Trajectories ({len(found)}): {writer.file}")
    if writer.unrecorded:
        lacking = counted(writer.unrecorded, "observation")
        print(f"Warning: the screenshots of {lacking} were not recorded, or were pruned.", file=sys.stderr)
    gaps = []
    if writer.lost_images:
        gaps.append(
            f"Storage lacks {counted(writer.lost_images, 'screenshot')}. "
            'Their trajectories have "complete": false, and each `screenshot_error` gives the cause.'
        )
    if missing := len(grades) - len(found):
        gaps.append(
            f"{missing} of the episodes are not in this database, so they have no trajectory. "
            "Set PESTERBOX_HOME or DATABASE_URL as they were for the run."
        )
    if gaps:
        raise PesterboxError(" ".join(["The export is incomplete.", *gaps]))
