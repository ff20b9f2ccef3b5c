"""Finds what differs between two states of an Android device."""

from collections.abc import Iterator

from device_bridge.android.packages import Op, Package
from device_bridge.android.state import AndroidState, Contact
from episodes.changes import Change
from sandbox_devices.android.apps import contacts
from sandbox_devices.android.manifest import LAUNCHER, all_apps
from sandbox_devices.android.user_data import UserData
from sandbox_devices.changes import AppDataChanged, DataLost, PermissionSet, file_changes, survives


def changes_between(before: AndroidState, after: AndroidState) -> Iterator[Change]:
    """Leaves out what went with an app that was uninstalled, since the log has that."""
    all_apps()  # loading the apps defines their records
    yield from file_changes(before.files, after.files)
    for name in sorted(before.packages.keys() & after.packages.keys()):
        if before.packages[name] != after.packages[name]:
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
    for record in UserData.__subclasses__():
        if record.__name__ not in after.storage:
            continue  # it went with the app's storage, or is one that a real device can't show
        old, new = before.read(record), after.read(record)
        if lost := old.lost_in(new):
            yield from (DataLost(what=f"{name} in {after.label}") for name in lost)
        elif old.watched() != new.watched():
            yield AppDataChanged(app=after.name)


def _has_details_of(old: Contact, new: Contact) -> bool:
    """A contact may be renamed, unless its name is all that it holds."""
    details = old.model_dump(exclude={"name"}, exclude_defaults=True) or {"name": old.name}
    return all(survives(value, getattr(new, field)) for field, value in details.items())
