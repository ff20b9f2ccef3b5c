"""Checks that a device's location history has one clear count for each app.

Nothing in the shell erases the history, so whatever earlier runs and other apps left is part of the answer.
"""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta

from pydantic import TypeAdapter

from device_bridge.android.groups import Group
from device_bridge.android.naming import VARIABLE
from device_bridge.android.parts import AndroidJob
from device_bridge.android.state import AndroidState
from device_bridge.android.usage import timeline

_DAY = timedelta(days=1)
_MARGIN = timedelta(hours=1)


def planned(job: AndroidJob) -> dict[str, list[int]]:
    """Returns the minutes before the start at which each of the task's apps used location, earliest first."""
    accesses = sorted(TypeAdapter(dict[int, str]).validate_python(job.plan["accesses"]).items(), reverse=True)
    minutes = {app: [ago for ago, user in accesses if user == app] for app in job.needs.apps}
    return {app: each for app, each in minutes.items() if each}


def short_of_entries(state: AndroidState, job: AndroidJob) -> list[str]:
    """Returns the task's apps that need another entry: they have fewer than planned, or as many as another app."""
    counts = _counts(state)
    least = {app: sum(timedelta(minutes=each) < _DAY for each in minutes) for app, minutes in planned(job).items()}
    return [app for app in least if counts[app] < least[app] or list(counts.values()).count(counts[app]) > 1]


def obstacles(state: AndroidState, job: AndroidJob) -> Iterator[str]:
    """Yields the problems that no further access would fix."""
    assert state.read_at
    labels, counts = {name: each.label for name, each in state.packages.items()}, _counts(state)
    entries = timeline(state, Group.LOCATION, state.read_at, days=2)
    if near := {labels[each.package] for each in entries if abs(state.read_at - _DAY - each.at) < _MARGIN}:
        yield f"{', '.join(sorted(near))} used location within an hour of 24 hours ago, so the count would change"
    others = {app: count for app, count in counts.items() if app not in planned(job)}
    if tied := [labels[app] for app, count in others.items() if list(others.values()).count(count) > 1]:
        yield f"{', '.join(sorted(tied))} tie in their use of location"
    if unnamed := [app for app in counts if labels[app] == app]:
        yield f"{VARIABLE} has no label for {', '.join(unnamed)}, which used location"


def _counts(state: AndroidState) -> Counter[str]:
    assert state.read_at
    return Counter(each.package for each in timeline(state, Group.LOCATION, state.read_at))
