from episodes.events import Event


class Shown(Event, name="interruption.shown"):
    site: str
    kind: str
    look: str | None = None  # events that version 0.1 stored have none


class Resolved(Event, name="interruption.resolved"):
    site: str
    kind: str
    outcome: str
