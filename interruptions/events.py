from episodes.events import Event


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


class ClickUndone(Event, name="interruption.click_undone"):
    site: str
    kind: str
