"""This module holds the option `run --device`."""

import sys
from collections.abc import Sequence
from dataclasses import replace

from django.core.management import CommandParser

from device_bridge.backend import locate
from pesterbox.errors import PesterboxError
from pesterbox_server.runner.batch import Job, screen_for
from pesterbox_server.runner.players import is_scripted
from pesterbox_server.runner.real_devices import job_for, why_not


def add_device_arguments(parser: CommandParser) -> None:
    parser.add_argument("--device", metavar="adb:SERIAL", help="play on a real Android device, one episode at a time")
    parser.add_argument("--allow-physical", action="store_true", help="let set-up change one that is not an emulator")


def refuse_with_a_device(agent: str, **options: object) -> None:
    if is_scripted(agent):
        raise PesterboxError(f"{agent} reads the simulator's accessibility tree, and a real device gives only pixels.")
    if given := [f"--{name}" for name, value in options.items() if value]:
        raise PesterboxError(f"--device can't be used with {' or '.join(given)}.")


def on_device(jobs: Sequence[Job], patterns: str, device: str, *, allow_physical: bool) -> list[Job]:
    """Returns the jobs that it can run. A task that a wildcard brought in may be left out, but not a named one."""
    backend, serial = locate(device)
    if backend.name != "adb":
        raise PesterboxError(f"Only an adb device can be driven. For {backend.name}, see `pesterbox device snapshot`.")
    backend.require_permission(serial, allow_physical=allow_physical)
    named, kept = {part.strip() for part in patterns.split(",")}, []
    for job in jobs:
        reason = why_not(job.task, backend.name)
        if not (reason := reason or "; ".join(backend.lacks(serial, job_for(job.task, backend.name, job.seed)))):
            screen = screen_for(job.task, job.screen, device)
            kept.append(replace(job, screen=screen, device=device, allow_physical=allow_physical))
        elif named & {job.task.id, job.task.catalogue_id}:
            raise PesterboxError(f"{device} can't run {job.task.id}, seed {job.seed}: {reason}.")
    advice = f"`pesterbox device check {device}` says why"
    if not kept:
        raise PesterboxError(f"{device} can run none of these tasks; {advice}.")
    if left_out := len(jobs) - len(kept):
        print(f"Left out {left_out} of {len(jobs)} episodes; {advice}.", file=sys.stderr)
    return kept
