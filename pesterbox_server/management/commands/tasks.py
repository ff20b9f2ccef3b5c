import json
from typing import Any

from django.core.management import CommandParser
from rich import box
from rich.console import Console
from rich.table import Column, Table

from grading.registry import all_goals, all_tasks
from pesterbox_server.management.base import TaskCommand
from pesterbox_server.review.reference import task_reference


class Command(TaskCommand):
    help = "Lists the tasks, or the goals."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--goals", action="store_true", help="list the goals, which take any interruptions that suit them"
        )
        parser.add_argument("--json", action="store_true", help="as the API gives them")
        parser.add_argument("--markdown", action="store_true", help="the full reference, as in docs/tasks.md")

    def handle(self, **options: Any) -> None:
        if options["markdown"]:
            self.stdout.write(task_reference())
            return
        tasks = [task.info() for task in (all_goals() if options["goals"] else all_tasks()).values()]
        if options["json"]:
            self.stdout.write(json.dumps([task.model_dump() for task in tasks], indent=2))
            return
        columns = ["Title", "Platform", *["Difficulty"] * (not options["goals"])]
        table = Table(Column("Goal" if options["goals"] else "Task", no_wrap=True), *columns, box=box.SIMPLE_HEAD)
        for task in tasks:
            table.add_row(task.id, task.title, task.platform, *[f"{task.difficulty}/5"] * (not options["goals"]))
        Console(markup=False, color_system=None).print(table)
