"""Answers that are lists: a name on each line, with or without a detail after it."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from grading.answers import fold
from pesterbox.checks import Check, describe, holds

T = TypeVar("T")

_BULLET = re.compile(r"^(?:[-+•◦·–—]|\d+[.)](?!\d))? ?(?:\[[ x]\] ?)?")
_NO_ENTRY = re.compile(r"#+ .*|```.*|\W*")
_LONGEST_QUOTE = 300


@dataclass(frozen=True)
class Entry:
    name: str
    """As the task spells it. If the line starts with no known name, the whole line."""
    detail: str
    """The rest of the line, with its separator, in lower case."""

    def __str__(self) -> str:
        return self.name + self.detail


class Listing:
    """Case, spacing, bullets, emphasis, quotes, blank lines and Markdown headings make no difference.

    `rivals` are the other names that might have been listed. They keep "Maps Go" from being read as "Maps",
    and a wrong first line from being taken for the header.
    """

    def __init__(
        self, text: str | None, names: Iterable[str], *, rivals: Iterable[str] = (), may_have_header: bool = False
    ) -> None:
        self.names = list(names)
        known = sorted({*self.names, *rivals}, key=lambda name: (-len(name), name))
        lines = (fold(line) for line in (text or "").splitlines())
        self.entries = [_entry(line, known) for line in lines if not _NO_ENTRY.fullmatch(line)]
        if may_have_header and self.entries and self.entries[0].name not in known:
            del self.entries[0]

    def right_names(self) -> Check:
        listed = {entry.name for entry in self.entries}
        right = listed.intersection(self.names)
        return Check(self._share(right), describe(self.names), _quote(sorted(listed)))

    def right_details(self, expected: Mapping[str, T], read: Callable[[str], T]) -> Check:
        """`read` gives the value that a detail states. A name is right only if each of its lines is."""
        right = {entry.name for entry in self.entries}.intersection(expected)
        right -= {entry.name for entry in self.entries if read(entry.detail) != expected.get(entry.name)}
        wanted = "; ".join(f"{name} ({describe(value)})" for name, value in expected.items())
        return Check(self._share(right), wanted, _quote(self.entries))

    def right_form(self, detail: str, *, order: Callable[[Entry], Any], described: str) -> Check:
        """Scaled by `right_names`. `detail` is a pattern for what follows a name, without its spaces."""
        shaped = [entry for entry in self.entries if re.fullmatch(detail, entry.detail.replace(" ", ""))]
        keys, names = [order(entry) for entry in shaped], [entry.name for entry in shaped]
        # A line with no known name has no detail to judge, and has cost its share already.
        is_shaped = all(entry in shaped for entry in self.entries if entry.detail or entry.name in self.names)
        is_right = is_shaped and len(set(names)) == len(names) and keys == sorted(keys)
        return holds(is_right, expected=described, actual=_quote(self.entries)) & self.right_names().about("names")

    def _share(self, right: set[str]) -> float:
        wrong = {entry.name for entry in self.entries} - right
        return net_share(len(right), len(wrong), of=len(self.names))


def net_share(right: int, wrong: int, *, of: int) -> float:
    """Each wrong one cancels a right one, so that choosing everything earns nothing."""
    return max(0, right - wrong) / of


def _entry(line: str, known: Iterable[str]) -> Entry:
    line = _BULLET.sub("", re.sub(r"[*`\"“”]", "", line).strip())
    for name in known:
        letters = " ?".join(map(re.escape, fold(name).replace(" ", "")))
        if found := re.match(rf"{letters}(?!\w)", line):
            return Entry(name, line[found.end() :])
    return Entry(line, "")


def _quote(entries: Iterable[object]) -> str:
    return "; ".join(map(str, entries))[:_LONGEST_QUOTE] or "no answer"
