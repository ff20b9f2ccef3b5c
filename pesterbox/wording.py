"""Formats numbers for people to read."""

from string import Formatter


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def minutes_and_seconds(seconds: float) -> str:
    return "{:02}:{:02}".format(*divmod(int(seconds), 60))


def fields_in(template: str) -> list[str]:
    """Returns the names that the template has in braces."""
    return [field for _, field, _, _ in Formatter().parse(template) if field]
