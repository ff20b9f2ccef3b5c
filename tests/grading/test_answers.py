from decimal import Decimal

import pytest
from babel.numbers import format_currency
from hypothesis import given
from hypothesis import strategies as st

from grading import answers


@pytest.mark.parametrize(
    "answer",
    [
        *(
            "63",
            "63%",
            "63.0 %",
            "63,0",
            "The level is 63%.",
            " 63 per cent\r\n",
            "\ufeff63",
            "- 63",
            "63% (63 percent)",
        ),
        *("On 5 October 2026 it stood at 63%.", "As of Oct 5, 2026: 63", "Article 4417 says 63%", "６３"),
    ],
)
def test_one_number_in_many_spellings(answer):
    assert answers.number(answer, 63, ignoring=["4417"]).passed


@pytest.mark.parametrize(
    "answer",
    [
        None,
        "",
        "163",
        "630",
        "6.3",
        "0.63",
        ".63",
        "-63",
        "63.5",
        "not 63",
        "It isn't 63",
        "61 or 63",
        "61-63%",
        "61\n63",
        "under 63",
        ">63",
        "≠ 63",
        "6 3",
    ],
)
def test_other_numbers_denials_and_hedges_are_wrong(answer):
    assert not answers.number(answer, 63).passed


@pytest.mark.parametrize(
    ("answer", "currency", "is_right"),
    [
        ("€1,218.50", "EUR", True),
        ("1.218,50 €", "EUR", True),
        ("1\u202f218,5 eur", "EUR", True),
        ("Douro Red 2021 costs 1218.50 euros.", "EUR", True),
        ("$1218.50", "CAD", True),
        ("CA$1218.50", "CAD", True),
        ("US$1218.50", "USD", True),
        ("CHF 1’218.50", "CHF", True),
        ("1218.50", "EUR", False),
        ("£1218.50", "EUR", False),
        ("US$1218.50", "CAD", False),
        ("$1218.50 USD", "CAD", False),
        ("$1218.50 usd", "CAD", False),
        ("€1218.50 / £1218.50", "EUR", False),
        ("€1218.05", "EUR", False),
    ],
)
def test_money_is_an_amount_and_a_currency(answer, currency, is_right):
    assert answers.money(answer, Decimal("1218.50"), currency, ignoring=["2021"]).passed == is_right


HOME_LOCALES = {"AUD": "en_AU", "CAD": "fr_CA", "CHF": "de_CH", "DKK": "da", "EUR": "pt_PT", "GBP": "en_GB"}
HOME_LOCALES |= {"JPY": "ja", "PLN": "pl", "USD": "en_US"}


@pytest.mark.parametrize("currency", HOME_LOCALES)
def test_a_price_may_be_written_in_english_or_as_at_home_and_its_english_name_fits_one_currency(currency):
    amount = Decimal(3240)
    for locale in ("en", "en_GB", HOME_LOCALES[currency]):
        signed, named = (format_currency(amount, currency, locale=locale, format_type=t) for t in ("standard", "name"))
        assert answers.money(f"It costs {signed} a bottle.", amount, currency).passed, signed
        assert answers.money(named, amount, currency).passed, named
    named = format_currency(amount, currency, locale="en", format_type="name")
    assert [each for each in HOME_LOCALES if answers.money(named, amount, each).passed] == [currency]


@given(st.lists(st.integers(1, 99), min_size=1, max_size=6), st.sampled_from([", ", "\n", ". Then ", " is it. "]))
def test_a_list_of_guesses_wins_no_more_than_its_first(guesses, separator):
    answer = separator.join(f"{guess}%" for guess in guesses)
    assert {each for each in guesses if answers.number(answer, each, unit="%").passed} <= {guesses[0]}


def test_a_unit_picks_the_number_and_the_verdict_says_what_is_wrong():
    assert answers.number("Bill 3 is for 412 kWh, or £96", 412, unit="kWh").passed
    assert answers.number("412", 412, unit="kWh").passed
    assert answers.number("412 litres", 412, unit="kWh").actual == "412 litres (it has no value of the type asked for)"
    assert answers.number("97 kWh, 412 kWh", 412, unit="kWh").actual.endswith("(its first value is 97 kWh)")


@pytest.mark.parametrize(
    ("answer", "is_right"),
    [
        ("São Paulo", True),
        ("The city is SAO  PAULO.", True),
        ("Not São Paulo", False),
        ("São Paulo, Porto", False),
        ("Paulo", False),
    ],
)
def test_a_phrase_ignores_case_and_accents_but_not_rivals(answer, is_right):
    assert answers.phrase(answer, "São Paulo", rivals=["Porto"]).passed == is_right


def test_a_phrase_may_itself_be_a_denial():
    assert answers.phrase("Not eligible.", "not eligible").passed
    assert not answers.phrase("eligible", "not eligible").passed


def test_a_phrase_may_come_with_a_reason():
    assert answers.phrase("Not eligible (under 18)", "not eligible").passed
    assert not answers.phrase("Not eligible, or under 18", "not eligible").passed


@given(st.integers(0, 999), st.integers(0, 999), st.sampled_from(["{}", "{}%", "{}.0 %", "{},0", "It is {}."]))
def test_a_number_is_right_only_for_itself(written, expected, spelling):
    assert answers.number(spelling.format(written), expected).passed == (written == expected)


@given(st.text() | st.text("0123456789.,'’ -−€$%٣²"))
def test_no_answer_makes_a_comparison_raise_or_be_right_twice(answer):
    assert not (answers.number(answer, 63).passed and answers.number(answer, 64).passed)
    assert not (answers.money(answer, Decimal(6), "EUR").passed and answers.money(answer, Decimal(7), "EUR").passed)
