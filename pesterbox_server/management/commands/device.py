from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from device_bridge import commands
from device_bridge.backend import all_backends, locate
from device_bridge.errors import DeviceError
from device_bridge.job_file import write_job
from grading.registry import all_tasks, find_task
from pesterbox_server.management.base import TaskCommand
from pesterbox_server.runner.real_devices import job_for, why_not
from sandbox_devices.device_goal import DeviceGoal


class Command(TaskCommand):
    help = "Lists, checks, sets up and reads real devices."

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        check, set_up, snapshot = commands.add_actions(actions)
        snapshot.add_argument("--watch", action="store_true", help="first poll the device until Enter is pressed")
        job = actions.add_parser("job", help="write a task to a file, for `python -m device_bridge` on another machine")
        job.add_argument("backend", choices=list(all_backends()))
        job.add_argument("--out", type=Path, required=True, help="the JSON file to write")
        for each in (check, set_up, snapshot, job):
            each.add_argument("--seed", type=int, default=0)
        for each in (set_up, snapshot, job):
            each.add_argument("--task", required=True)

    def handle(self, action: str, **options: Any) -> None:
        try:
            getattr(self, f"_{action.replace('-', '_')}")(**options)
        except OSError as error:
            raise DeviceError(str(error)) from error

    def _list(self, **options: Any) -> None:
        commands.list_devices(self.stdout.write)

    def _check(self, device: str, seed: int, **options: Any) -> None:
        backend, serial = locate(device)
        backend.find(serial)
        for task in all_tasks().values():
            if issubclass(task, DeviceGoal):
                reason = why_not(task, backend.name)
                lacking = [reason] if reason else backend.lacks(serial, job_for(task, backend.name, seed))
                self.stdout.write(f"{task.id}  {commands.verdict(lacking)}")

    def _set_up(self, url: str, dry_run: bool, allow_physical: bool, **options: Any) -> None:
        assignment = _assignment(**options)
        commands.set_up(assignment, self.stdout.write, url=url, dry_run=dry_run, allow_physical=allow_physical)

    def _snapshot(self, out: Path, watch: bool, **options: Any) -> None:
        commands.snapshot(_assignment(**options), self.stdout.write, out=out, watch=watch)

    def _job(self, backend: str, task: str, seed: int, out: Path, **options: Any) -> None:
        write_job(out, backend, job_for(find_task(task), backend, seed))
        self.stdout.write(f"Wrote {out}.")

    def _parse(self, kind: str, file: Path, **options: Any) -> None:
        commands.parse(kind, file, self.stdout.write)


def _assignment(device: str, task: str, seed: int, **options: Any) -> commands.Assignment:
    backend, serial = locate(device)
    job = job_for(find_task(task), backend.name, seed)
    backend.find(serial)
    return backend, serial, job
