"""Recognises snaps. A snap has a temporary folder of its own, so it never sees the profile that it is given."""

import re
from contextlib import suppress
from pathlib import Path

MAX_SCRIPT_SIZE = 2**16
_FOLDERS = ("/snap", "/var/lib/snapd/snap")


def is_snap(program: Path) -> bool:
    """Returns whether this is a snap's program, a link to `snap` itself, or a script that runs a snap."""
    target = program.resolve()
    if target.name == "snap" or any(path.is_relative_to(each) for path in (program, target) for each in _FOLDERS):
        return True
    with suppress(OSError), target.open("rb") as file:
        return file.read(2) == b"#!" and bool(re.search(rb"/snap/bin/\w|\bsnap run ", file.read(MAX_SCRIPT_SIZE)))
    return False
