from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from pesterbox.errors import PesterboxError
from pesterbox_server.management.base import TaskCommand
from pesterbox_server.management.records import open_records
from pesterbox_server.management.scores import print_findings
from pesterbox_server.review.report import Report
from pesterbox_server.runner.results import read_results, results_file


class Command(TaskCommand):
    help = "Writes a run's report.html again, with the reviews that it has had since."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("run", type=Path, help="a run's folder, or its results.jsonl")

    def handle(self, *, run: Path, **_: Any) -> None:
        grades, folder = read_results(run), results_file(run).parent
        report = Report(grades, with_database=open_records(grades))
        print_findings(report.diagnoses)
        try:
            print(f"Report:  {report.write(folder)}")
        except OSError as error:
            raise PesterboxError(f"Can't write to {folder} ({error.strerror}).") from None
