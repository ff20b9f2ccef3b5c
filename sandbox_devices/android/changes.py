"""Finds what differs between two states of an Android device."""

from collections.abc import Callable, Iterator
from typing import Any

from pydantic import BaseModel

from device_bridge.android.packages import Op, Package
from device_bridge.android.state import AndroidState, Contact
from episodes.changes import Change
from sandbox_devices.android.apps import contacts
from sandbox_devices.android.apps.appshelf.store_listing import Ratings
from sandbox_devices.android.apps.audio_recorder.library import Library
from sandbox_devices.android.apps.authenticator.codes import Enrolments
from sandbox_devices.android.apps.cabbie.ride_booking import Ride
from sandbox_devices.android.apps.calendar.screens import Diary
from sandbox_devices.android.apps.clock.timekeeping import Timepieces
from sandbox_devices.android.apps.dialer.screens import CallLog
from sandbox_devices.android.apps.ebank.bank_home import DebitCard
from sandbox_devices.android.apps.field_notes.screens import FieldNotebook
from sandbox_devices.android.apps.glimmer.photo_feed import Following
from sandbox_devices.android.apps.nosh.takeaways import Favourites
from sandbox_devices.android.apps.qrpass.tickets import GateLog
from sandbox_devices.android.apps.recipes.recipe_box import RecipeBox
from sandbox_devices.android.apps.timeclock.screens import Timesheet
from sandbox_devices.android.manifest import LAUNCHER
from sandbox_devices.changes import AppDataChanged, DataLost, PermissionSet, file_changes, survives

# The part of each record that is the user's data. Merely using an app changes the rest, such as its open tabs.
_USER_DATA: dict[type[BaseModel], Callable[[Any], object]] = {
    **dict.fromkeys((CallLog, DebitCard, Diary, Enrolments, Favourites, Following, GateLog, Ratings, Timesheet), dict),
    FieldNotebook: lambda notebook: {(note.title, note.text) for note in notebook.notes},
    Library: lambda library: library.clips,
    RecipeBox: lambda box: box.saved,
    Ride: lambda ride: ride.to,
    Timepieces: lambda clock: [(alarm.at, alarm.days, alarm.label) for alarm in clock.alarms],
}
_LOSSES: dict[type[BaseModel], Callable[[Any, Any], list[str]]] = {
    Diary: lambda old, new: [each.title for each in old.appointments if each not in new.appointments],
    Enrolments: lambda old, new: [str(each) for each in old.entries if each not in new.entries],
    FieldNotebook: lambda old, new: [
        each.title for each in old.notes if not any(survives(each.text, note.text) for note in new.notes)
    ],
}


def changes_between(before: AndroidState, after: AndroidState) -> Iterator[Change]:
    """Leaves out what went with an app that was uninstalled, since the log has that."""
    yield from file_changes(before.files, after.files)
    for name in sorted(before.packages.keys() & after.packages.keys()):
        yield from _app_changes(before.packages[name], after.packages[name])
        if (name in before.admins) != (name in after.admins):
            yield PermissionSet(app=name, permission="device admin")
    lost = [old.name for old in before.contacts if not any(_has_details_of(old, new) for new in after.contacts)]
    yield from (DataLost(what=name) for name in lost)
    if not lost and sorted(map(str, before.contacts)) != sorted(map(str, after.contacts)):
        yield AppDataChanged(app=contacts.APP.package)
    if before.app_pairs != after.app_pairs:
        yield AppDataChanged(app=LAUNCHER)


def _app_changes(before: Package, after: Package) -> Iterator[Change]:
    for group in before.groups:  # only grants count, so refusing a prompt is no change
        if any(before.is_granted(name) != after.is_granted(name) for name in group.permissions):
            yield PermissionSet(app=after.name, permission=group)
    yield from (PermissionSet(app=after.name, permission=op) for op in Op if before.allows(op) != after.allows(op))
    for record, user_data in _USER_DATA.items():
        if record.__name__ not in after.storage:
            continue  # it went with the app's storage, or is one that a real device can't show
        old, new = before.read(record), after.read(record)
        if record in _LOSSES and (lost := _LOSSES[record](old, new)):
            yield from (DataLost(what=f"{name} in {after.label}") for name in lost)
        elif user_data(old) != user_data(new):
            yield AppDataChanged(app=after.name)


def _has_details_of(old: Contact, new: Contact) -> bool:
    """A contact may be renamed, unless its name is all that it holds."""
    details = old.model_dump(exclude={"name"}, exclude_defaults=True) or {"name": old.name}
    return all(survives(value, getattr(new, field)) for field, value in details.items())
