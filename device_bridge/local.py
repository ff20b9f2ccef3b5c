"""Runs programs and reads files on the machine that has the device."""

import secrets
import shutil
import subprocess
import time
from collections.abc import Callable
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from device_bridge.errors import DeviceError
from device_bridge.snapshot import as_text

T = TypeVar("T")

PROGRAM_TIMEOUT = 120
TIMEOUT = 15.0
_POLL_SECONDS = 0.25


def run(program: str, *arguments: object, given: bytes = b"") -> bytes:
    """Returns the program's output. No shell is involved, so each argument arrives as it is."""
    if not (path := shutil.which(program)):
        raise DeviceError(f"{program} is not on this machine's PATH.")
    words = [str(each) for each in arguments]
    described = " ".join([program, *words[:3]])
    try:
        done = subprocess.run([path, *words], input=given, capture_output=True, timeout=PROGRAM_TIMEOUT)
    except subprocess.TimeoutExpired:
        raise DeviceError(f"`{described}` did not finish in {PROGRAM_TIMEOUT} s.") from None
    if done.returncode:
        said = as_text(done.stderr or done.stdout).strip()
        raise DeviceError(f"`{described}` failed with status {done.returncode}: {said}")
    return done.stdout


def retry(attempt: Callable[[], T]) -> T:
    """Repeats an attempt that raises `DeviceError` until `TIMEOUT`, since daemons write a moment after the fact."""
    deadline = time.monotonic() + TIMEOUT
    while True:
        try:
            return attempt()
        except DeviceError:
            if time.monotonic() >= deadline:
                raise
        time.sleep(_POLL_SECONDS)


def new_mark() -> str:
    """Returns a unique word. A log or a report that holds it must reach up to now."""
    return f"pesterbox-{secrets.token_hex(8)}"


def from_json(shape: type[T], text: str) -> T:
    try:
        return TypeAdapter(shape).validate_json(text)
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"]))
        raise DeviceError(f"{place}: {problem['msg']}" if place else problem["msg"]) from None
