"""Formats numbers for people to read."""


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def minutes_and_seconds(seconds: float) -> str:
    return "{:02}:{:02}".format(*divmod(int(seconds), 60))
