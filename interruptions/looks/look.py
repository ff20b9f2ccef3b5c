from collections.abc import Mapping
from functools import cache
from typing import Any

from django.template import Context, Engine, Template
from pydantic import BaseModel, Field

Word = str | tuple[str, ...]
Words = dict[str, Word | dict[str, Word]]
"""A word may be a table, whose keys are `other` and lists of trades, such as `retail travel`."""


class Entry(BaseModel, frozen=True, extra="forbid"):
    """This step types a value in a field, or picks it from a drop-down list."""

    field: str
    value: str


class Look(BaseModel, frozen=True, coerce_numbers_to_str=True):
    """A look says how a kind is drawn and worded, and what a person presses. Its words and steps are templates."""

    id: str
    classes: str
    """The dialog has these CSS classes."""
    container: str | None
    words: Words
    dismiss: tuple[str | Entry, ...]
    """A careful person takes these steps. A string is the label of something to click."""
    fall_for: tuple[str | Entry, ...]
    templates: tuple[str, ...] = Field(min_length=1)
    """The last is drawn, and may extend the first as `base`."""
    styles: str
    delay: float = 0
    """It offers no way to decline for this many seconds."""

    def with_words(self, context: Mapping[str, Any], trade: str) -> dict[str, Any]:
        """Returns the context, with this look's `words` translated and rendered. A word can read those before it."""
        words: dict[str, str | list[str]] = {}
        whole, gettext = {**context, "words": words}, context["kind"].gettext
        for name, choices in self.words.items():
            if isinstance(word := _for_trade(choices, trade), str):
                words[name] = render(gettext(word), whole)
            else:
                words[name] = [render(gettext(each), whole) for each in word]
        return whole

    def draw(self, context: Mapping[str, Any]) -> str:
        whole = self.with_words(context, context["site"].trade)
        return render(self.templates[-1], whole | {"base": _compile(self.templates[0])})


def render(source: str, context: Mapping[str, Any]) -> str:
    return _compile(source).render(Context(dict(context)))


def _for_trade(word: Word | dict[str, Word], trade: str) -> Word:
    if not isinstance(word, dict):
        return word
    return next((each for trades, each in word.items() if trade in trades.split()), word["other"])


@cache
def _compile(source: str) -> Template:
    return Engine.get_default().from_string(source)
