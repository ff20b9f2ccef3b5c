"""These send the forms that make the goals' changes."""

from sandbox_sites.common.dates import long_day
from sandbox_sites.parcel import collections


def read_meter(visitor, reading=None):
    return visitor.post("/readings/new", {"value": reading or visitor.task.plan.reading})


def pay(visitor, **changes):
    return visitor.post("/payments", {**visitor.episode.plan, **changes})


def collect(visitor, day=None):
    day = next(
        each for each in collections.days(visitor.episode.seed) if long_day(each) == (day or visitor.task.plan.day)
    )
    return visitor.post("/collections", {"day": day.isoformat(), "parcels": visitor.task.plan.parcels})
