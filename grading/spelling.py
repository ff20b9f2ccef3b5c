"""Removes the differences of spelling that make no difference to a written answer."""

import re
import unicodedata
from collections.abc import Iterable

BLANK = "¦"
"""This stands where words were blanked out, and is neither a word nor punctuation to any rule."""

_PLAIN = str.maketrans({"≠": "!=", "’": "'", "‘": "'", "_": " ", "ł": "l", "Ł": "L"} | dict.fromkeys('*`"“”„«»'))
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b"
)
_DAY = r"(?<![.,])\b(?:[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th)?\b(?![.,]\d| ?%)"
_YEAR = r"(?:19|20)\d\d\b"
_DATE_OR_TIME = re.compile(
    rf"\b{_YEAR}[-/.]\d\d?[-/.]\d\d?(?!\d)T?|\b\d\d?[-/.]\d\d?[-/.]{_YEAR}|\b[0-3]?\d/[0-3]?\d/\d\d\b"
    rf"|(?:{_DAY} (?:of )?{_MONTH}|\b{_MONTH} {_DAY})(?:,? {_YEAR})?|\b{_MONTH} {_YEAR}"
    r"|(?<!\d)\d\d?(?::[0-5]\d){1,2}(?!\d)(?: ?[ap]m\b)?",
    re.IGNORECASE,
)


def plain(text: str | None) -> str:
    """Returns the text without accents, emphasis, quotes, contractions, extra spaces or blank lines."""
    letters = unicodedata.normalize("NFKD", (text or "").translate(_PLAIN))
    bare = "".join(each for each in letters if unicodedata.category(each) not in ("Mn", "Cf"))
    bare = re.sub(r"(?<!\w)'|'(?!\w)", "", re.sub(r"(?i)n't\b|(?<=\bcan)not\b", " not", bare))
    return "\n".join(filter(None, (" ".join(line.split()) for line in bare.splitlines())))


def fold(text: str | None) -> str:
    """Returns the plain text on one line, in lower case."""
    return " ".join(plain(text).casefold().split())


def words(text: str) -> str:
    """Returns the words and numbers, without case, accents, punctuation or the commas between thousands."""
    bare = re.sub(r"'|(?<=\d),(?=\d{3}\b)", "", fold(text))
    return " ".join(re.findall(r"[^\W\d]+|\d+", bare))


def any_of(phrases: Iterable[str]) -> str:
    """Returns a pattern for any of the phrases as whole words, the longest first. With none, it never matches."""
    spelled = (r"[ -]?".join(map(re.escape, each.split())) for each in sorted(map(fold, phrases), key=len)[::-1])
    return rf"(?<!\w)(?:{'|'.join(filter(None, spelled)) or '(?!)'})(?!\w)"


def without_dates(text: str) -> str:
    """Blanks out dates and times, whose digits are never an answer."""
    return _DATE_OR_TIME.sub(BLANK, text)
