"""Writes the fields of a TC string as text made of 0 and 1. A `Reader` takes the same fields back."""

from collections.abc import Iterator, Set
from datetime import UTC, datetime, timedelta
from itertools import groupby
from string import ascii_lowercase, ascii_uppercase, digits

_ALPHABET = ascii_uppercase + ascii_lowercase + digits + "-_"
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TICK = timedelta(milliseconds=100)


class Malformed(ValueError):
    """The text can't be read as a TC string."""


def number(value: int, width: int) -> str:
    if not 0 <= value < 2**width:
        raise ValueError(f"{value} does not fit in {width} bits.")
    return f"{value:0{width}b}"


def time(value: datetime) -> str:
    return number((value - _EPOCH) // _TICK, 36)


def letters(code: str) -> str:
    if len(code) != 2:
        raise ValueError(f"{code!r} is not a code of two letters.")
    return "".join(number(ord(letter) - ord("A"), 6) for letter in code)


def flags(ids: Set[int], width: int) -> str:
    if not all(1 <= each <= width for each in ids):
        raise ValueError(f"Ids must be from 1 to {width}.")
    return "".join("01"[each in ids] for each in range(1, width + 1))


def ranges(ids: Set[int]) -> str:
    entries = [
        "0" + number(first, 16) if first == last else "1" + number(first, 16) + number(last, 16)
        for first, last in _runs(ids)
    ]
    return number(len(entries), 12) + "".join(entries)


def vendors(ids: Set[int]) -> str:
    """Writes the ids as flags or as ranges, whichever is shorter."""
    highest = max(ids, default=0)
    as_flags = "0" + flags(ids, highest)
    # More runs than a list of ranges can count are always shorter as flags.
    as_ranges = "1" + ranges(ids) if len(list(_runs(ids))) < 2**12 else as_flags
    return number(highest, 16) + min(as_flags, as_ranges, key=len)


def segment(*fields: str) -> str:
    bits = "".join(fields)
    bits += "0" * (-len(bits) % 24)  # whole bytes, for readers that use a base64 library
    return "".join(_ALPHABET[int(bits[start : start + 6], 2)] for start in range(0, len(bits), 6))


def _runs(ids: Set[int]) -> Iterator[tuple[int, int]]:
    for _, pairs in groupby(enumerate(sorted(ids)), key=lambda pair: pair[1] - pair[0]):
        run = [each for _, each in pairs]
        yield run[0], run[-1]


class Reader:
    """Reads one segment from its start. Encoders differ in their padding, so bits left over are ignored."""

    def __init__(self, text: str) -> None:
        if unknown := set(text) - set(_ALPHABET):
            raise Malformed(f"{min(unknown)!r} is not in the base64url alphabet.")
        self._bits = "".join(number(_ALPHABET.index(character), 6) for character in text)
        self._position = 0

    def number(self, width: int) -> int:
        return int(self._take(width), 2)

    def flag(self) -> bool:
        return self._take(1) == "1"

    def time(self) -> datetime:
        return _EPOCH + self.number(36) * _TICK

    def letters(self) -> str:
        return "".join(chr(ord("A") + self.number(6)) for _ in range(2))

    def flags(self, width: int) -> frozenset[int]:
        return frozenset(each for each, bit in enumerate(self._take(width), start=1) if bit == "1")

    def ranges(self) -> frozenset[int]:
        ids: set[int] = set()
        for _ in range(self.number(12)):
            is_range, first = self.flag(), self.number(16)
            last = self.number(16) if is_range else first
            if last < first:
                raise Malformed(f"The range from {first} to {last} runs backwards.")
            ids.update(range(first, last + 1))
        return frozenset(ids)

    def vendors(self) -> frozenset[int]:
        highest = self.number(16)
        return self.ranges() if self.flag() else self.flags(highest)

    def _take(self, width: int) -> str:
        start, self._position = self._position, self._position + width
        if self._position > len(self._bits):
            raise Malformed("A segment ends in the middle of a field.")
        return self._bits[start : self._position]
