from datetime import date


def long_day(day: date) -> str:
    """Returns such as `Monday 5 October`."""
    return f"{day:%A} {day.day} {day:%B}"
