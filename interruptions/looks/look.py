from collections.abc import Mapping
from functools import cache
from typing import Any

from django.template import Context, Engine, Template
from pydantic import BaseModel, Field


class Entry(BaseModel, frozen=True, extra="forbid"):
    """This step types a value in a field, or picks it from a drop-down list."""

    field: str
    value: str


class Look(BaseModel, frozen=True, coerce_numbers_to_str=True):
    """A look says how a kind is drawn and worded, and what a person presses. Its words and steps are templates."""

    id: str
    container: str | None
    words: dict[str, str | tuple[str, ...]]
    dismiss: tuple[str | Entry, ...]
    """A careful person takes these steps. A string is the label of something to click."""
    fall_for: tuple[str | Entry, ...]
    templates: tuple[str, ...] = Field(min_length=1)
    """The last is drawn, and may extend the first as `base`."""
    styles: str

    def with_words(self, context: Mapping[str, Any]) -> dict[str, Any]:
        """Returns the context, with this look's `words` rendered in it."""
        words = {
            name: render(word, context) if isinstance(word, str) else [render(each, context) for each in word]
            for name, word in self.words.items()
        }
        return {**context, "words": words}

    def draw(self, context: Mapping[str, Any]) -> str:
        return render(self.templates[-1], self.with_words(context) | {"base": _compile(self.templates[0])})


def render(source: str, context: Mapping[str, Any]) -> str:
    return _compile(source).render(Context(dict(context)))


@cache
def _compile(source: str) -> Template:
    return Engine.get_default().from_string(source)
