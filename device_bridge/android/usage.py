"""Turns accesses into a timeline, by the Privacy dashboard's rules."""

from datetime import datetime, timedelta

from device_bridge.android.groups import Group
from device_bridge.android.packages import Flag
from device_bridge.android.state import AndroidState, OpAccess


def timeline(
    state: AndroidState, group: Group, now: datetime, *, days: int = 1, with_system: bool = False
) -> list[OpAccess]:
    """Returns the entries, newest first. A run of one app's accesses is one entry, at the time of its last.

    A system app, here, is one whose grant the user can't change.
    """
    entries: list[OpAccess] = []
    runs: dict[str, tuple[OpAccess, datetime]] = {}
    for access in sorted(state.accesses, key=lambda each: each.at, reverse=True):
        package = state.packages.get(access.package)
        if access.group is not group or not now - timedelta(days=days) <= access.at <= now:
            continue
        if (
            not package
            or not package.foreground(group)
            or (package.has_flag(group, Flag.SYSTEM_FIXED) and not with_system)
        ):
            continue
        entry, began = runs.get(access.package, (None, now))
        if entry and _are_adjacent(access.at, began):
            entry.seconds += access.seconds
        else:
            entries.append(entry := access.model_copy())
        runs[access.package] = entry, access.at
    return entries


def _are_adjacent(earlier: datetime, later: datetime) -> bool:
    """Tells whether the times are in the same hour, and in the same minute or the next."""
    return (earlier.date(), earlier.hour) == (later.date(), later.hour) and later.minute - earlier.minute <= 1
