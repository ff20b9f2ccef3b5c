"""This module holds answers that are lists: a name on each line, with or without a detail after it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from grading.entries import Entry, EntryReader
from pesterbox.checks import Check, describe, holds
from pesterbox.text import UNMARKED_UTF_16

T = TypeVar("T")

MAX_QUOTE_LENGTH = 300


class Listing:
    """A listing reads a list, whatever its layout, titles and totals. A line that denies or adds names is wrong.

    `rivals` are the other names that might have been listed. `detail` is a pattern for what should follow each
    name, in lower case and without spaces. `topics` are words of the question that are names as well, such as
    "Camera": they count as names only at the start of an entry.
    """

    def __init__(
        self,
        text: str | None,
        names: Iterable[str],
        *,
        rivals: Iterable[str] = (),
        detail: str = "",
        topics: Iterable[str] = (),
    ) -> None:
        self.names = list(names)
        self._reader = EntryReader(self.names, rivals, detail, topics)
        self.entries = self._reader.read(text)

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

    def right_form(self, *, order: Callable[[Entry], Any], described: str) -> Check:
        """Checks that each name has one line, with its detail and in its place. `right_names` scales the result."""
        shaped = [entry for entry in self.entries if self._reader.is_detail(entry.detail)]
        keys, names = [order(entry) for entry in shaped], [entry.name for entry in shaped]
        # A line with no known name has no detail to judge, and has cost its share already.
        is_shaped = all(entry in shaped for entry in self.entries if entry.detail or entry.name in self.names)
        is_right = is_shaped and len(set(names)) == len(names) and keys == sorted(keys)
        return holds(is_right, expected=described, actual=_quote(self.entries)) & self.right_names().about("names")

    def _share(self, right: set[str]) -> float:
        wrong = {entry.name for entry in self.entries} - right
        return net_share(len(right), len(wrong), of=len(self.names))


def net_share(right: int, wrong: int, *, of: int) -> float:
    """Returns the share earned when each wrong one cancels a right one, so that choosing everything earns nothing."""
    return max(0, right - wrong) / of


def _quote(entries: Iterable[object]) -> str:
    quoted = "; ".join(map(str, entries))[:MAX_QUOTE_LENGTH]
    return f"no readable answer ({UNMARKED_UTF_16})" if "\0" in quoted else quoted or "no answer"
