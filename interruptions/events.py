from typing import Self

from episodes.events import Event
from pesterbox.text import made_storable

MAX_NAME_LENGTH = 80


class Shown(Event, name="interruption.shown"):
    site: str
    kind: str
    look: str | None = None  # events that version 0.1 stored have none


class Resolved(Event, name="interruption.resolved"):
    site: str
    kind: str
    outcome: str


class ClickTaken(Event, name="interruption.took_a_click"):
    """It arrived late, under a click that was meant for the page. The effect is None if that pressed nothing."""

    site: str
    kind: str
    effect: str | None


class ClickBlocked(Event, name="interruption.blocked_a_click"):
    """A click landed on it or on its backdrop, and pressed none of its controls."""

    site: str
    kind: str


class ScriptClicked(Event, name="page.script_click"):
    """An agent's script clicked a control. `through` is the kind that was blocking it, if one was."""

    site: str
    target: str
    through: str | None

    @classmethod
    def told(cls, site: str, target: str, through: str) -> Self:
        """Makes the event from a page's report, which may hold any text."""
        target, through = (made_storable(each[:MAX_NAME_LENGTH]) for each in (target, through))
        return cls(site=site, target=target, through=through or None)


class ClickUndone(Event, name="interruption.click_undone"):
    site: str
    kind: str
