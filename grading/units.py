"""The names and signs of currencies and other units, from Babel."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from babel import Locale, UnknownLocaleError
from babel.core import get_global
from babel.numbers import get_currency_name, get_currency_symbol, get_territory_currencies

from grading.spelling import fold

PERCENT = r"%|(?:per ?cent|pct|pc)\b"
SCALE = r"(?:hundred|thousand|[mb]illion|bn|k)s?\b"

_ENGLISH = ("en", "en_CA", "en_AU")
_NOT_UNITS = {"a", "as", "at", "in", "it", "of", "on", "per", "to"}


class Currencies:
    """Knows every currency in English, and the expected one also as it is written where it is used."""

    def __init__(self, expected: str) -> None:
        self._meanings: dict[str, set[str]] = defaultdict(set, {"american": {"USD"}})
        in_use = {expected, *_territories()}
        signs, at_home = set(), list(_home_locales(expected))
        for code in in_use:
            locales = [*_ENGLISH, *(at_home if code == expected else ())]
            written = _signs(code, locales)
            # Codes such as ALL and TRY are English words too, so those of rarer currencies count only in capitals.
            if code == expected or written != {code}:
                signs |= written
            for spelling in (*written, *_names(code, locales)):
                self._meanings[_key(spelling)].add(code)
        names = (name for code in in_use for name in _names(code, ["en"]))
        all_names = {"American", *names, *_names(expected, at_home)}
        self.sign = f"(?:{_touching_digits(signs)}|(?<![a-z])(?-i:{'|'.join(sorted(in_use))})(?![a-z]))"
        """This matches a sign or a code, which may stand on either side of an amount."""
        self.sign_or_name = f"(?:{_touching_digits(all_names)}|{self.sign})"

    def meant_by(self, text: str) -> list[set[str]]:
        """Returns, for each sign or name in the text, the currencies that it can mean."""
        return [self._meanings[_key(each)] for each in re.findall(self.sign_or_name, text, re.IGNORECASE)]


@cache
def currencies(expected: str) -> Currencies:
    return Currencies(expected)


@cache
def any_unit() -> str:
    """Returns a pattern for the English name or symbol of any unit of measurement."""
    spellings = {
        pattern.replace("{0}", "").strip()
        for locale in ("en", "en_GB")
        for lengths in Locale.parse(locale)._data["unit_patterns"].values()
        for length in ("long", "short")
        for pattern in lengths.get(length, {}).values()
        if isinstance(pattern, str) and pattern.startswith("{0}")
    }
    words = {each for each in map(fold, spellings) if each[:1].isalpha()} - _NOT_UNITS
    return rf"(?:{PERCENT}|{SCALE}|°|percentage points?|{_touching_digits(words)})"


@cache
def _territories() -> dict[str, list[str]]:
    """Returns the territories that use each currency."""
    users = defaultdict(list)
    for territory in get_global("territory_currencies"):
        for code in get_territory_currencies(territory):
            users[code].append(territory)
    return dict(users)


def _home_locales(code: str) -> Iterator[str]:
    for territory in _territories().get(code, ()):
        try:
            yield str(Locale.parse(f"und_{territory}"))
        except UnknownLocaleError:
            continue


def _signs(code: str, locales: list[str]) -> set[str]:
    signs = {code, *(get_currency_symbol(code, locale).rstrip(".") for locale in locales)}
    if any(sign.endswith("$") for sign in signs):
        signs |= {"$", f"{code[:2]}$", f"{code[0]}$"}
    return signs


def _names(code: str, locales: list[str]) -> set[str]:
    """Returns the full names and their parts, such as `Canadian dollars`, `Canadian` and `dollars`."""
    full = {get_currency_name(code, count, locale) for locale in locales for count in (1, 2, 5)}
    return {part for name in full for part in (name, *name.rsplit(" ", 1))} - {code}


def _touching_digits(spellings: set[str]) -> str:
    """Returns a pattern for whole spellings, which may touch a digit as in `26EUR`, and have stops as in `U.S.`."""
    patterns = []
    for each in sorted({fold(each) for each in spellings} - {""}, key=lambda each: (-len(each), each)):
        start, end = ("(?<![a-z])" * each[0].isalpha(), "(?![a-z])" * each[-1].isalpha())
        patterns.append(start + re.sub(r"^us\b", r"u\\.?s\\.?", re.escape(each)) + end)
    return "|".join(patterns)


def _key(spelling: str) -> str:
    return fold(spelling).replace(".", "")
