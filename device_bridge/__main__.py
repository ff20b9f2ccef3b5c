"""Runs `pesterbox device` on a machine that can't run the server, such as a PC. The task comes in a job file."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from device_bridge import commands
from device_bridge.backend import locate
from device_bridge.errors import DeviceError
from device_bridge.job_file import read_job
from pesterbox.terminal import escape_output


def main(arguments: list[str] | None = None) -> int:
    parser = ArgumentParser("python -m device_bridge", description="Lists, checks, sets up and reads real devices.")
    for each in commands.add_actions(parser.add_subparsers(dest="action", required=True)):
        each.add_argument("--job", type=Path, required=True, help="the file that `pesterbox device job` wrote")
    try:
        _act(parser.parse_args(arguments))
    except (DeviceError, OSError) as error:
        print(f"device_bridge: {error}", file=sys.stderr)
        return 1
    return 0


def _act(given: Namespace) -> None:
    match given.action:
        case "list":
            commands.list_devices(print)
        case "parse":
            commands.parse(given.kind, given.file, print)
        case "check":
            backend, serial, job = _assignment(given)
            print(commands.verdict(backend.lacks(serial, job)))
        case "set-up":
            commands.set_up(
                _assignment(given), print, url=given.url, dry_run=given.dry_run, allow_physical=given.allow_physical
            )
        case "snapshot":
            commands.snapshot(_assignment(given), print, out=given.out)


def _assignment(given: Namespace) -> commands.Assignment:
    backend, serial = locate(given.device)
    job = read_job(given.job, backend)
    backend.find(serial)
    return backend, serial, job


if __name__ == "__main__":
    escape_output()
    sys.exit(main())
