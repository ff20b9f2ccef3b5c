from datetime import date


def day_and_month(day: date) -> str:
    """Formats a day as `7 October`."""
    return f"{day.day} {day:%B}"


def with_weekday(day: date) -> str:
    """Formats a day as `Wednesday 7 October`."""
    return f"{day:%A} {day_and_month(day)}"
