import json
from typing import Any

from django.core.management import CommandParser
from rich import box
from rich.console import Console
from rich.table import Column, Table

from grading import sampling
from grading.registry import all_goals, all_tasks
from grading.task import CATALOGUE
from pesterbox.errors import PesterboxError
from pesterbox.messages import TaskInfo
from pesterbox_server.management.base import TaskCommand
from pesterbox_server.management.batches import add_suite_arguments
from pesterbox_server.review.reference import task_reference


class Command(TaskCommand):
    help = "Lists the tasks of a suite, or the goals."

    def add_arguments(self, parser: CommandParser) -> None:
        add_suite_arguments(parser)
        parser.add_argument(
            "--goals", action="store_true", help="list the goals, which take any interruptions that suit them"
        )
        parser.add_argument("--json", action="store_true", help="as the API gives them")
        parser.add_argument("--markdown", action="store_true", help="the full reference, as in docs/tasks.md")

    def handle(self, *, suite: str, sample: int | None, goals: bool, markdown: bool, **options: Any) -> None:
        if suite != CATALOGUE and (goals or markdown):
            raise PesterboxError(f"--suite can't be used with {'--goals' if goals else '--markdown'}.")
        if markdown:
            self.stdout.write(task_reference())
            return
        listed = all_goals() if goals else all_tasks(suite)
        tasks = [task.info() for task in sampling.sample(list(listed.values()), sample)]
        if options["json"]:
            self.stdout.write(json.dumps([task.model_dump() for task in tasks], indent=2))
            return
        rows = [_cells(task) for task in tasks]
        first, *others = rows[0]
        table = Table(Column(first, no_wrap=True), *others, box=box.SIMPLE_HEAD)
        for row in rows:
            table.add_row(*row.values())
        Console(markup=False, color_system=None).print(table)


def _cells(task: TaskInfo) -> dict[str, str]:
    """Returns the task's row, by the titles of its columns."""
    if task.pair_kind:
        return {"Pair": task.id, "Cases": ", ".join(task.variants)}
    if task.suite:
        return {"Task": task.id, "Title": task.title, "Platform": task.platform, "Difficulty": f"{task.difficulty}/5"}
    return {"Goal": task.id, "Title": task.title, "Job": task.job or "", "Platform": task.platform}
