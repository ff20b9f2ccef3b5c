from episodes.events import Event


class SiteNamed(Event, name="site.named"):
    """The first page gave this as the app's name, which the interruptions then use."""

    name: str


class OriginRefused(Event, name="site.origin_refused"):
    """A page asked for an origin that the operator did not name."""

    origin: str


class GoalScored(Event, name="site.goal_scored"):
    """The caller said how much of the job was done."""

    score: float
