"""Parses `logcat`, in the `threadtime` or the `epoch` format, and `getevent -lt`."""

import re

from pydantic import BaseModel

from device_bridge.android.outputs.lines import (
    checked_output,
    is_unfinished,
    line_of,
    reject_if_truncated,
    unterminated_line,
)
from device_bridge.errors import DeviceError

_ENTRY = r" *(\d\d-\d\d [\d:.]+|\d+\.\d+) +(?:\w+ +)?\d+ +\d+ [VDIWEF] (.*?) *:(?: (.*))?"
_INPUT = r"\[ *(\d+\.\d+)\] (?:(\S+): )?(\w+) +(\w+) +(\w+)(?: +rate \d+)? *"
_LIFT = "ffffffff"


class Entry(BaseModel):
    time: str
    tag: str
    message: str

    def fields(self, count: int) -> list[str]:
        """Returns an event's first `count` values. The last keeps whatever follows it, as a reason may hold commas."""
        values = self.message.removeprefix("[").removesuffix("]").split(",", count - 1)
        if len(values) < count:
            raise DeviceError(f"{self.tag} has too few values: {self.message!r}.")
        return values


class Log(BaseModel):
    entries: list[Entry]

    def tagged(self, tag: str) -> list[Entry]:
        return [each for each in self.entries if each.tag == tag]


class Stroke(BaseModel):
    """A stroke's points are in the device's own axes, which are not pixels."""

    device: str | None
    down: float | None = None  # None if the stroke began before the capture
    up: float | None = None
    start: tuple[int, int] | None = None
    end: tuple[int, int] | None = None


class Input(BaseModel):
    strokes: list[Stroke] = []
    keys: list[str] = []


def parse_log(text: str) -> Log:
    lines = (line for line in checked_output(text).split("\n") if line.strip() and not line.startswith("---------"))
    reject_if_truncated(is_unfinished(last := unterminated_line(text)) or last.endswith(":"))
    matches = (line_of(_ENTRY, line, "a line of logcat") for line in lines)
    return Log(entries=[Entry(time=each[1], tag=each[2], message=each[3] or "") for each in matches])


def parse_input(text: str) -> Input:
    """Parses the strokes of one finger, and the keys. The output does not repeat an axis that has not moved."""
    reject_if_truncated(re.search(r" EV_\w+ +\w+ +([0-9a-f]{1,7}|D|DO|DOW|U)$", unterminated_line(text)))
    found, axes = Input(), dict[str, int]()
    for line in checked_output(text).split("\n"):
        if not line.strip() or re.match(r"add device|could not get|\s+name:", line):
            continue
        time, device, kind, code, value = line_of(_INPUT, line, "an input event").groups()
        stroke = next((each for each in found.strokes[-1:] if each.up is None), None)
        if kind == "EV_KEY" and code.startswith("KEY_") and value == "DOWN":
            found.keys.append(code)
        elif code == "ABS_MT_TRACKING_ID" and value != _LIFT:
            found.strokes.append(Stroke(device=device, down=float(time)))
        elif code == "ABS_MT_TRACKING_ID" and stroke:
            stroke.up = float(time)
        elif code in ("ABS_MT_POSITION_X", "ABS_MT_POSITION_Y"):
            axes[code[-1]] = int(value, 16)
            found.strokes += [] if stroke else [Stroke(device=device)]
        elif code == "SYN_REPORT" and stroke and len(axes) == 2:
            stroke.end = axes["X"], axes["Y"]
            stroke.start = stroke.start or (stroke.end if stroke.down else None)
    if found == Input():
        raise DeviceError("it has no touch and no key.")
    return found
