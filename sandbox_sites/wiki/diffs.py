from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher


@dataclass(frozen=True)
class Line:
    """It was added if it has no old number, and removed if it has no new one."""

    old: int | None
    new: int | None
    text: str


def hunks(before: str, after: str) -> list[list[Line]]:
    """Returns each run of changes, with three lines around it."""
    old, new = before.splitlines(), after.splitlines()

    def lines(tag: str, old_start: int, old_end: int, new_start: int, new_end: int) -> Iterator[Line]:
        for index in range(old_start, old_end):
            yield Line(index + 1, index + 1 - old_start + new_start if tag == "equal" else None, old[index])
        if tag != "equal":
            yield from (Line(None, index + 1, new[index]) for index in range(new_start, new_end))

    groups = SequenceMatcher(None, old, new).get_grouped_opcodes()
    return [[line for change in group for line in lines(*change)] for group in groups]
