"""This module holds the public holidays of England and Wales."""

from calendar import SATURDAY
from datetime import date, timedelta
from functools import cache


def is_holiday(day: date) -> bool:
    return day in _holidays(day.year)


@cache
def _holidays(year: int) -> frozenset[date]:
    mondays = (date(year, 5, 7), date(year, 5, 31), date(year, 8, 31))
    fixed = (date(year, 1, 1), date(year, 12, 25), date(year, 12, 26))
    days = {_easter(year) - timedelta(days=2), _easter(year) + timedelta(days=1), *fixed}
    days |= {latest - timedelta(days=latest.weekday()) for latest in mondays}
    for day in (each for each in fixed if each.weekday() >= SATURDAY):  # the next working day stands in for it
        while day in days or day.weekday() >= SATURDAY:
            day += timedelta(days=1)
        days.add(day)
    return frozenset(days)


def _easter(year: int) -> date:
    """Returns the Sunday after the paschal full moon. The constants hold from 1900 to 2199."""
    days = (19 * (year % 19) + 24) % 30
    full_moon = date(year, 3, 21) + timedelta(days=days - (days >= 28))
    return full_moon + timedelta(days=7 - full_moon.isoweekday() % 7)
