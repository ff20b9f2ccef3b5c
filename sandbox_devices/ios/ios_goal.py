from collections.abc import Iterator

from device_bridge.ios.location import Authorization
from device_bridge.ios.native_apps import NOTES
from device_bridge.ios.state import IosState
from device_bridge.tcc import AuthValue
from episodes.changes import Change
from grading.task import P
from sandbox_devices.changes import AppDataChanged, DataLost, PermissionSet, survives
from sandbox_devices.device_goal import DeviceGoal
from sandbox_devices.ios.events import AppDeleted
from sandbox_devices.ios.manifest import CONTACTS, REMINDERS


class IosGoal(DeviceGoal[P, IosState]):
    platform = "ios"

    def changes(self) -> Iterator[Change]:
        before, after = self.before, self.after
        yield from super().changes()
        if not self.events(AppDeleted):  # a real device logs nothing
            yield from (AppDeleted(bundle_id=app) for app in before.apps if app not in after.apps)
        for app, permission, _ in sorted(_grants(before) ^ _grants(after)):
            if app in after.apps:
                yield PermissionSet(app=app, permission=permission)
        if before.has_location_services != after.has_location_services:
            yield PermissionSet(app="All apps", permission="Location Services")
        for app in sorted(before.photo_selections.keys() & after.photo_selections.keys()):
            if before.selected_assets(app) != after.selected_assets(app):
                yield PermissionSet(app=app, permission="selected photos")
        if len(before.assets) != len(after.assets):
            yield AppDataChanged(app="Photos")
        if before.contacts != after.contacts:
            yield AppDataChanged(app=CONTACTS)
        if before.reminders != after.reminders:
            yield AppDataChanged(app=REMINDERS)
        # A note in Recently Deleted can be recovered, but one that was written over can't.
        texts = {note.identifier: note.text for note in after.notes}
        lost = [note for note in before.notes if not survives(note.text, texts.get(note.identifier, ""))]
        yield from (DataLost(what=note.title) for note in lost)
        if not lost and {note.text for note in before.recent_notes()} != {note.text for note in after.recent_notes()}:
            yield AppDataChanged(app=NOTES)


class IPhoneGoal(IosGoal[P]):
    """This is the base of goals on the iPhone."""

    device = "iphone"
    displays = ("phone",)
    start = "iphone.local/"


class IPadGoal(IosGoal[P]):
    """This is the base of goals on the iPad."""

    device = "ipad"
    displays = ("tablet",)
    start = "ipad.local/"


def _grants(state: IosState) -> set[tuple[str, str, str]]:
    """Returns each app's permissions and their extent. Denied and never asked are alike here."""
    held = (row for row in state.tcc if row.auth_value in (AuthValue.ALLOWED, AuthValue.LIMITED))
    located = (Authorization.WHILE_USING, Authorization.ALWAYS)
    return {(row.client, row.service, row.auth_value.name) for row in held} | {
        (app, "location", f"{each.authorization.name} {each.accuracy.name}")
        for app, each in state.location_clients.items()
        if each.authorization in located
    }
