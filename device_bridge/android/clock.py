"""Reads a device's clock, and moves it temporarily."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from device_bridge.android.adb import Command, Shell
from device_bridge.errors import DeviceError
from device_bridge.snapshot import as_text, reading

CLOCK = ["date", "+%s.%N"]
UPTIME = ["cat", "/proc/uptime"]
_AUTOMATIC = ["global", "auto_time"]


def parse_seconds(text: str) -> float:
    """Parses the output of `CLOCK` or `UPTIME`."""
    return float(text.partition(" ")[0])


def seconds(shell: Shell, command: Command) -> float:
    with reading(f"The time of {shell.name}"):
        return parse_seconds(as_text(shell.run(command)))


@contextmanager
def shifted_clock(shell: Shell) -> Iterator[Callable[[float], None]]:
    """Yields a function that sets the clock some seconds behind. The uptime, which nothing moves, keeps true time."""
    booted = seconds(shell, CLOCK) - seconds(shell, UPTIME)
    automatic = as_text(shell.run(["settings", "get", *_AUTOMATIC])).strip()
    as_it_was = ["delete", *_AUTOMATIC] if automatic == "null" else ["put", *_AUTOMATIC, automatic]

    def set_behind(by: float) -> None:
        shell.run(["cmd", "alarm", "set-time", round(1000 * (booted + seconds(shell, UPTIME) - by))])

    try:
        shell.run(["settings", "put", *_AUTOMATIC, 0])
        yield set_behind
    finally:
        try:
            with ExitStack() as afterwards:
                afterwards.callback(shell.run, ["settings", *as_it_was])
                set_behind(0)
        except DeviceError as error:
            raise DeviceError(f"Check the date and automatic time, which could not be restored: {error}") from error
