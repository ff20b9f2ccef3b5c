"""Implements what `pesterbox device` and `python -m device_bridge` both do. None of it needs Django."""

import json
import select
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic_core import to_jsonable_python

from device_bridge.backend import SAMPLE_SECONDS, Backend, Job, all_backends
from device_bridge.databases import Database
from device_bridge.errors import DeviceError
from device_bridge.snapshot import reading

if TYPE_CHECKING:
    from argparse import ArgumentParser, _SubParsersAction

Say = Callable[[str], object]
Assignment = tuple[Backend[Any], str, Job[Any]]

DEVICE_HELP = "as `list` names it, such as adb:emulator-5554"


def add_actions(actions: "_SubParsersAction[Any]") -> tuple["ArgumentParser", "ArgumentParser", "ArgumentParser"]:
    """Adds the subcommands, and returns `check`, `set-up` and `snapshot`, which must also be told the task."""
    add = actions.add_parser
    add("list", help="the devices that this machine has")
    check = add("check", help="which tasks can run on a device, and what each of the others lacks")
    set_up = add("set-up", help="put a device in a task's starting state")
    snapshot = add("snapshot", help="collect a device's raw outputs in a file, for upload")
    for each in (check, set_up, snapshot):
        each.add_argument("device", help=DEVICE_HELP)
    set_up.add_argument("--dry-run", action="store_true", help="name the changes, and make none")
    set_up.add_argument("--allow-physical", action="store_true", help="change a device that is not an emulator")
    set_up.add_argument("--url", default="", help="the episode's `url`, for a task with a sandbox page")
    snapshot.add_argument("--out", type=Path, required=True, help="the zip file to write")
    parse = add("parse", help="print what a reader makes of one capture, as JSON")
    parse.add_argument("kind", help="such as dumpsys_package")
    parse.add_argument("file", type=Path)
    return check, set_up, snapshot


def list_devices(say: Say) -> None:
    for name, backend in all_backends().items():
        try:
            devices, absence = backend.devices(), "none is connected."
        except DeviceError as error:
            devices, absence = [], str(error)
        for each in devices:
            notes = filter(None, [each.description, "physical" * each.is_physical, each.problem])
            say(f"{name}:{each.serial}  {', '.join(notes)}")
        if not devices:
            say(f"No {name} device: {absence}")


def verdict(lacking: list[str]) -> str:
    return f"no: {'; '.join(lacking)}" if lacking else "yes"


def set_up(assignment: Assignment, say: Say, *, url: str, dry_run: bool, allow_physical: bool) -> None:
    backend, serial, job = assignment
    job = replace(job, url=url)
    if dry_run:
        for change in backend.changes(serial, job):
            say(change.description)
    else:
        backend.set_up(serial, job, allow_physical=allow_physical, announce=say)


def snapshot(assignment: Assignment, say: Say, *, out: Path, watch: bool = False) -> None:
    backend, serial, job = assignment
    samples: dict[str, bytes] = {}
    if watch:
        print("Watching. Press Enter once the agent has finished.", file=sys.stderr)
        samples |= backend.sample(serial, job)
        while not select.select([sys.stdin], [], [], SAMPLE_SECONDS)[0]:
            samples |= backend.sample(serial, job)
    collected = backend.collect(serial, job)
    collected.outputs |= samples
    out.write_bytes(collected.pack())
    say(f"Wrote {len(collected.outputs)} outputs to {out}.")


def parse(kind: str, file: Path, say: Say) -> None:
    """Prints one capture as JSON. A database is read with the write-ahead log beside it."""
    backends = all_backends().values()
    plain = {name: each for backend in backends for name, each in backend.parsers.items()}
    databases = {name: each for backend in backends for name, each in backend.database_parsers.items()}
    if kind not in plain and kind not in databases:
        raise DeviceError(f"There is no kind {kind!r}. Choose from {', '.join(sorted([*plain, *databases]))}.")
    with reading(str(file)):
        facts = plain[kind](file.read_bytes()) if kind in plain else databases[kind](Database.copy(file))
    say(json.dumps(to_jsonable_python(facts), indent=2))
