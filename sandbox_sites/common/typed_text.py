"""This module lets goals compare what was typed into a field with what was asked for."""

import re

from grading.spelling import fold


def words(text: str) -> str:
    """Returns the words and numbers, without case, accents, punctuation or the commas between thousands."""
    bare = re.sub(r"'|(?<=\d),(?=\d{3}\b)", "", fold(text))
    return " ".join(re.findall(r"[^\W\d]+|\d+", bare))
