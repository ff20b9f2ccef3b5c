"""Tells from the screen which look a kind has. A script is told neither the look nor the site's trade."""

from dataclasses import dataclass
from functools import cached_property
from html import unescape
from typing import Any, get_args

from django.utils.html import strip_tags

from episodes.sites import Trade
from interruptions.looks import Drawn, find_look, looks_of
from interruptions.looks.design import Design
from interruptions.looks.generated import parts_of
from interruptions.looks.look import Entry, Look, render
from pesterbox.user import User


@dataclass(frozen=True)
class Reading:
    """This is a look as it would read on a site of one trade."""

    kind: Drawn
    look: Look
    trade: str

    @cached_property
    def words(self) -> dict[str, Any]:
        return dict(self.look.with_words({"kind": self.kind}, self.trade)["words"])

    def label(self, step: str | Entry, **facts: object) -> str:
        source = self.kind.gettext(step.field if isinstance(step, Entry) else step)
        return _plain(render(source, {"kind": self.kind, "words": self.words, **facts}))

    def count_in_view(self, user: User) -> int:
        labels = {_plain(each) for each in self.words.values() if isinstance(each, str)}
        labels |= {self.label(step) for step in (*self.look.dismiss, *self.look.fall_for)}
        return sum(bool(label and user.see(label, near=self.kind.shown_label)) for label in labels)


def written_readings(kind: Drawn) -> list[Reading]:
    return [each for look in looks_of(type(kind)).values() for each in _readings(kind, look)]


def written_in_view(kind: Drawn, user: User) -> Reading:
    """Returns the written look that has the most of its words in view."""
    return max(written_readings(kind), key=lambda reading: reading.count_in_view(user))


def generated_in_view(kind: Drawn, user: User) -> Reading | None:
    """Returns a generated look with the wording that is in view, as its heading tells. Its other parts may differ."""
    if not (parts := parts_of(type(kind))):
        return None
    first = Design(*(parts.options[part][0] for part in Design._fields))
    looks = (find_look(type(kind), first._replace(wording=wording).id) for wording in parts.wordings)
    for reading in (each for look in looks for each in _readings(kind, look)):
        if user.see(_plain(reading.words["heading"]), role="heading", near=kind.shown_label):
            return reading
    return None


def _readings(kind: Drawn, look: Look) -> list[Reading]:
    varies = any(isinstance(word, dict) for word in look.words.values())
    return [Reading(kind, look, trade) for trade in get_args(Trade)[: None if varies else 1]]


def _plain(html: str) -> str:
    return " ".join(unescape(strip_tags(html)).split())
