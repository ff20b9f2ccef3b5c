"""Finds what a device held at the start, and has lost for good."""

from collections.abc import Mapping

from pesterbox.checks import Check, holds
from pesterbox.text import decode


def nothing_lost(lost: list[str]) -> Check:
    return holds(not lost, expected="none", actual=lost).about("deleted or overwritten")


def lost_files(before: Mapping[str, bytes], after: Mapping[str, bytes]) -> list[str]:
    """Returns the files whose content is gone. Renaming a file loses nothing, and nor does adding to it."""
    added = [content for path, content in after.items() if path not in before]
    return [
        path
        for path, old in before.items()
        if old != after.get(path)
        and not any(survives(decode(old), decode(new)) for new in (after.get(path, b""), *added))
    ]


def survives(old: str, new: str) -> bool:
    """Tells whether the new text has all of the old in order, whatever has been put between, and apart from spacing."""
    remaining = iter(new)
    return all(letter in remaining for letter in "".join(old.split()))
