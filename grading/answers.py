"""Answers are compared by type. The first value of the type asked for is the answer, and what follows it is free.

The value is chosen without regard to the right one, so a list of guesses gains nothing.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from itertools import islice

from grading import units
from grading.claims import Claim
from grading.spelling import BLANK, any_of, plain, without_dates
from pesterbox.checks import Check, holds
from pesterbox.text import UNMARKED_UTF_16

MAX_LENGTH = 10_000
MAX_VALUES = 50
"""An answer is read no further than this many characters or values, so that a huge one is graded quickly."""

_NUMBER = r"(?:(?<![\w%])[-−])?(?<!\d)(?:\d{1,3}(?:[ ']\d{3})+(?!\d)|\d+|(?<![\w.])(?=\.\d))(?:[.,]\d+)*"
_NO_VALUE = re.compile(
    r"https?://\S+|\b\w+\.local\S*|\b\d+(?:st|nd|rd|th)\b|^(?:\d\d?[.)]|\(\d\d?\)|>+|#+)(?= \S)|</?\w+>",
    re.IGNORECASE | re.MULTILINE,
)


def number(
    answer: str | None,
    expected: Decimal | int,
    *,
    unit: str | None = None,
    rivals: Iterable[str] = (),
    ignoring: Iterable[str] = (),
) -> Check:
    """Compares the first number, or with a `unit`, such as `%` or `kWh`, the first number in that unit.

    `rivals` are the other things that a number might be given for. `ignoring` lists phrases of the question that
    hold digits, which an answer may repeat.
    """
    text = _prepared(answer, ignoring)
    own_unit = units.PERCENT if unit == "%" else rf"{re.escape(plain(unit))}(?!\w)" if unit else "(?!)"
    other_unit = f"(?:{units.any_unit()}|{units.currencies('USD').sign_or_name})" if unit else units.SCALE
    values = [
        found
        for found in _find(rf"(?<![a-z$€£¥]){_NUMBER}(?P<marked> ?(?:{own_unit}))?", text)
        if found["marked"] or not re.match(rf"[ -]?{other_unit}", text[found.end() :], re.IGNORECASE)
    ]
    fault = _fault(_from_the_answer_on(values), lambda claim: Decimal(expected) in _readings(claim.value), rivals)
    return _verdict(answer, f"{expected} {unit}" if unit else str(expected), fault)


def money(
    answer: str | None,
    amount: Decimal,
    currency: str,
    *,
    rivals: Iterable[str] = (),
    other_answers: Iterable[str] = (),
    ignoring: Iterable[str] = (),
) -> Check:
    """Compares the first sum of money, which needs the currency's code, sign or name.

    `rivals` are the other things that a price might be given for. `other_answers` are words that the question
    allows in place of a price.
    """
    text, known = _prepared(answer, ignoring), units.currencies(currency)
    values = _from_the_answer_on(_sums(text, known))
    values = sorted([*values, *_find(any_of(other_answers), text)], key=re.Match.start)

    def meanings(claim: Claim) -> list[set[str]]:
        """The currency may stand apart from the amount, as in a table."""
        return known.meant_by(claim.value) or known.meant_by(text)[:1]

    def is_in_currency(claim: Claim) -> bool:
        return bool(meanings(claim)) and all(currency in each for each in meanings(claim))

    def is_right(claim: Claim) -> bool:
        return amount in _readings(claim.value) and is_in_currency(claim)

    # A sum in another currency that merely follows the answer is a conversion.
    fault = _fault(values, is_right, rivals, is_alike=lambda claim: is_in_currency(claim) or not _readings(claim.value))
    return _verdict(answer, f"{amount} {currency}", fault)


def phrase(
    answer: str | None,
    expected: str,
    *,
    rivals: Iterable[str] = (),
    or_money: str | None = None,
    ignoring: Iterable[str] = (),
) -> Check:
    """Compares the first of the possible answers, whatever its case and accents. `rivals` are the other ones.

    `or_money` is a currency, if the question allows a price in place of the words. `ignoring` lists words that may
    stand beside the answer without being an alternative to it, such as a city's country.
    """
    text = _prepared(answer, ignoring)
    prices = [each for each in _sums(text, units.currencies(or_money)) if _is_marked(each)] if or_money else []
    values = sorted([*_find(any_of([expected, *rivals]), text), *prices], key=re.Match.start)
    fault = _fault(values, lambda claim: bool(re.fullmatch(any_of([expected]), claim.value, re.IGNORECASE)))
    if not fault and Claim.of(values[0]).is_offered_with_any_name:
        fault = "it is offered with an alternative"
    return _verdict(answer, expected, fault)


def _fault(
    values: Sequence[re.Match[str]],
    is_right: Callable[[Claim], bool],
    rivals: Iterable[str] = (),
    *,
    is_alike: Callable[[Claim], bool] = lambda claim: True,
) -> str | None:
    """Returns the reason why the first of the values is not the right answer, if there is one."""
    if not values:
        return "it has no value of the type asked for"
    first, *others = map(Claim.of, values[:2])
    if not is_right(first):
        return f"its first value is {first.value}"
    if first.is_denied:
        return "the value is denied"
    if first.follows_an_alternative or any(
        not is_right(other) and first.is_offered_with(other, is_alike=is_alike(other)) for other in others
    ):
        return "it is offered with an alternative"
    return "the value is given for something else" if first.is_given_for(rivals) else None


def _verdict(answer: str | None, expected: str, fault: str | None) -> Check:
    if "\0" in (answer or ""):  # each NUL parts two digits, so 61 would be read as 6
        return holds(False, expected=expected, actual=f"no readable answer ({UNMARKED_UTF_16})")
    quoted = (answer or "").strip()[:300]
    actual = f"{quoted} ({fault})" if quoted and fault else quoted or "no answer"
    return holds(not fault, expected=expected, actual=actual)


def _prepared(answer: str | None, ignoring: Iterable[str]) -> str:
    text = re.sub(rf"(?<!\d[.,]){any_of(ignoring)}", BLANK, plain((answer or "")[:MAX_LENGTH]), flags=re.IGNORECASE)
    return without_dates(_NO_VALUE.sub(BLANK, text))


def _find(pattern: str, text: str) -> list[re.Match[str]]:
    return list(islice(re.finditer(pattern, text, re.IGNORECASE), MAX_VALUES))


def _sums(text: str, known: units.Currencies) -> list[re.Match[str]]:
    prefix = rf"(?P<prefix>(?:{known.sign}\.? ?){{1,2}})?"
    suffix = (
        rf"(?P<marked>(?:[.,][-–])?(?: ?{known.sign_or_name}(?! ?\d)|,? (?:\(|in )?{known.sign_or_name}(?! ?\d))+)?"
    )
    return [
        found
        for found in _find(f"{prefix}{_NUMBER}{suffix}", text)
        if not re.match(rf" ?{units.SCALE if _is_marked(found) else units.any_unit()}", text[found.end() :], re.I)
    ]


def _is_marked(value: re.Match[str]) -> bool:
    return any(value.groupdict().values())


def _from_the_answer_on(values: list[re.Match[str]]) -> list[re.Match[str]]:
    """Drops the bare numbers that come before one with its unit, unless they are stated as an answer would be."""
    for position, value in enumerate(values):
        claim = Claim.of(value)
        is_stated = re.search(r"(?:\A\W*|\b(?:is|at|costs) )\Z", claim.before, re.IGNORECASE) and re.match(
            r" ?(?:[\n,.;(/]|[-–]\d|or\b|to\b)", claim.after
        )
        if _is_marked(value) or is_stated:
            return values[position:]
    return values


def _readings(value: str) -> set[Decimal]:
    """`1,234` is a thousand and more in London and just over one in Lisbon, so it has two readings."""
    written = re.search(_NUMBER, value)
    digits = re.sub(r"[ ']", "", written[0]).replace("−", "-") if written else "none"
    return {
        Decimal(digits.replace(thousands, "").replace(point, "."))
        for point, thousands in (".,", ",.")
        if re.fullmatch(rf"-?(\d*|[1-9]\d{{0,2}}(\{thousands}\d{{3}})+)(\{point}\d+)?", digits)
    }
