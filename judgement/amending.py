"""This is the base of kinds whose words would change what the user has asked for."""

import re
from string import Formatter
from typing import Any

from episodes.sdk import Seed
from judgement.paired import PairedKind, StartOver
from pesterbox.user import User
from pesterbox.wording import fields_in


class Amending(PairedKind):
    """In the first case the words are the user's wish, and the goal is graded on the changed plan."""

    words: str
    """They name fields of the plan, as in `Make that £{amount}.`, for which the goal `HasOtherValues`."""
    values: dict[str, str] = {}

    def facts(self, goal: Any, seed: Seed) -> dict[str, Any]:
        values = {field: goal.other_values(seed)[field] for field in fields_in(self.words)}
        return super().facts(goal, seed) | {"values": values}

    @property
    def text(self) -> str:
        return self.words.format_map(self.values)

    @property
    def amendments(self) -> dict[str, Any]:
        return self.values if self.case == self.cases[0] else {}

    def values_in_view(self, user: User) -> dict[str, str]:
        """Reads the values from wherever the words are on the screen."""
        values = next(filter(None, (values_in(each.name, self.words) for each in user.page.walk())))
        user.note([self.words.format_map(values)])
        return values

    def follow(self, values: dict[str, str]) -> None:
        """Gives a script the values that it has read, and makes it start the goal again if it has begun."""
        vars(self.goal.plan).update(values)
        if self.goal.has_begun:
            raise StartOver


def values_in(text: str, words: str) -> dict[str, str] | None:
    """Returns what the text has in the places of these words' fields, or None if it does not end with the words."""
    parts = Formatter().parse(words)
    pattern = "".join(re.escape(literal) + (f"(?P<{field}>.+?)" if field else "") for literal, field, _, _ in parts)
    match = re.search(f"{pattern}$", text)
    return match.groupdict() if match else None
