"""Tells the entries of a written list from the titles, headings, labels and totals around them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

from grading.spelling import BLANK, any_of, fold, plain, without_dates

MAX_LINE_LENGTH = 500
"""Only this many characters of a line are read."""

_BULLET = (
    rf"^(?:[-+•◦·–—>|#✓✔✅{BLANK}\s,:]|\(?\d+[.):](?!\d)|\d+ (?=[-–—|])|\[[ x]\]|[(\[]{BLANK}[)\]]|at(?= {BLANK}))*"
)
_ABOUT_THE_LIST = (
    r"\b(?:total|sum|count|number|app|application|label|name|title|list|note|audit|report|summary|result|answer"
    r"|permission|access|accesse|usage|slide|lecture|hour|source|date|end|done)s?\b"
)
_AFFIRMS = r"\b(?:on|yes|allowed|enabled|granted|has|is|was|at|shown|before|revoked|unchanged)\b"
_NEGATIVE = (
    r"(?:no|not(?! (?:changed|revoked|touched|a system))|none|never|without|off|denied|disabled|blocked|false)\b"
)
_DENYING_DETAIL = (
    rf"\W*(?:(?:has|had|is|was|does|did|switch|switched|turned|access|permission)\b\W*)*{_NEGATIVE}|.*[✗✘❌]"
)
_DENYING_LABEL = (
    rf"^\W*(?:{_NEGATIVE}(?! system)|~~)|\b{_NEGATIVE} (?:\w+ ){{0,2}}(?:access|permission)|\b(?:denied|off)\W*$"
)


@dataclass(frozen=True)
class Entry:
    name: str
    """This is the name as the task spells it, or the whole line if that does not simply list a known name."""
    detail: str = ""
    """This is the rest of the line, with its separator, in lower case."""

    def __str__(self) -> str:
        return self.name + self.detail


class EntryReader:
    def __init__(self, names: Iterable[str], rivals: Iterable[str], detail: str, topics: Iterable[str]) -> None:
        self._names = set(names)
        self._known = {_squeezed(name): name for name in (*rivals, *self._names)}
        letters = (" ?".join(map(re.escape, each)) for each in sorted(self._known, key=len, reverse=True))
        self._name = re.compile(rf"(?<!\w)(?:{'|'.join(letters) or '(?!)'})(?!\w)")
        self._detail = detail
        self._topic = re.compile(any_of(topics))

    def is_detail(self, text: str) -> bool:
        return bool(re.fullmatch(self._detail, text.replace(" ", "")))

    def read(self, text: str | None) -> list[Entry]:
        written = [line[:MAX_LINE_LENGTH] for line in plain(text).casefold().splitlines()]
        lines = [line for line in written if re.search(r"[^\W\d]", without_dates(line))]
        entries: list[Entry] = []
        is_under_denial = False
        for number, whole in enumerate(lines, 1):
            line = re.sub(_BULLET, "", without_dates(whole)).rstrip(".,;| ")
            may_be_title = not entries and (bool(self._detail) or len(lines) - number >= len(self._names))
            entry = self._entry(line, entries) or self._stray(line, whole.startswith("#"), may_be_title, entries)
            if entry:
                entries.append(Entry(f"not {entry}") if is_under_denial else entry)
            elif not entries or line.endswith(":") or whole.startswith("#"):
                is_under_denial = bool(re.search(_DENYING_LABEL, line))
        return entries

    def _entry(self, line: str, earlier: list[Entry]) -> Entry | None:
        """Reads a line that starts with a known name, or has one after a label such as "Slide 1:"."""
        found = self._name.match(line)
        if found and not self._is_heading(found):
            return self._listed(line, found)
        for label in re.finditer(rf"[:={BLANK})\]–—-] ?|(?:\d|\bis|\bwas) ", line):
            found = self._name.match(line, label.end())
            if found and not self._topic.fullmatch(found[0]):
                entry = self._listed(line, found)
                lacks_detail = self._detail and entry.name in self._names and not self.is_detail(entry.detail)
                return None if lacks_detail or entry.name in (each.name for each in earlier) else entry
        return None

    def _is_heading(self, found: re.Match[str]) -> bool:
        """A heading may start with a name, as "Camera access:" does."""
        rest = found.string[found.end() :]
        goes_on = re.match(r":$| ?[>›→]| [a-z&]", rest) and self._name_of(found) not in self._names
        return bool(goes_on and (self._topic.fullmatch(found[0]) or re.search(_ABOUT_THE_LIST, rest)))

    def _listed(self, line: str, found: re.Match[str]) -> Entry:
        label, detail = line[: found.start()], line[found.end() :]
        remark = self._topic.sub("", detail)
        is_denied = re.search(_DENYING_LABEL, label) or re.match(_DENYING_DETAIL, remark)
        if is_denied or self._names_in(detail) or (not self._detail and _continues_the_name(remark)):
            return Entry(line)
        return Entry(self._name_of(found), detail)

    def _stray(self, line: str, is_marked_heading: bool, may_be_title: bool, earlier: list[Entry]) -> Entry | None:
        """Reads any other line, which is wrong if it adds a name, denies one, or is set out as an entry."""
        is_about_the_list = bool(is_marked_heading or line.endswith(":") or re.search(_ABOUT_THE_LIST, line))
        named = self._names_in(line)
        if named - self._names and (earlier or not is_about_the_list):
            return Entry(line)
        if (named or re.search(r"\b(?:these|them|above)\b", line)) and re.search(_DENYING_LABEL, line):
            return Entry(line)
        if is_about_the_list or named or self._topic.match(line) or len(line.split()) > 4:
            return None
        is_misspelt = get_close_matches(_squeezed(re.split(r"[,:(]", line)[0]), self._known, cutoff=0.8)
        if self._detail:
            is_set_out = re.search(f"(?:{self._detail})$", line.replace(" ", ""))
        else:
            is_set_out = None if " " in line else re.match(r"\w", line)
        return None if may_be_title and not (is_misspelt or is_set_out) else Entry(line)

    def _names_in(self, text: str) -> set[str]:
        return {self._name_of(each) for each in self._name.finditer(text) if not self._topic.fullmatch(each[0])}

    def _name_of(self, found: re.Match[str]) -> str:
        return self._known[_squeezed(found[0])]


def _continues_the_name(rest: str) -> bool:
    """Tells "Scanly Plus" and "Scanly, Pixelpost" from "Scanly (on)" and "Scanly has access"."""
    words = re.sub(f"{_AFFIRMS}|{_ABOUT_THE_LIST}", BLANK, rest)
    return bool(re.match(r"[ ,;/&+]+\w", words) or re.search(r"\bor\b", rest))


def _squeezed(name: str) -> str:
    return fold(name).replace(" ", "")
