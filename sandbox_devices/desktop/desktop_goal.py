from collections.abc import Iterable

from device_bridge.computer import ComputerState
from device_bridge.macos.state import CRM_BUNDLE_ID, MacState
from device_bridge.tcc import AuthValue
from device_bridge.windows.state import WindowsState
from episodes.changes import Change
from grading.task import P
from sandbox_devices.changes import AppDataChanged, FileChanged, PermissionSet, file_changes
from sandbox_devices.desktop.desktop import TRASH
from sandbox_devices.device_goal import DeviceGoal


class MacGoal(DeviceGoal[P, MacState]):
    """This is the base of goals on the Mac."""

    platform = "macos"
    device = "mac"
    displays = ("desktop",)
    start = "mac.local/"

    def changes(self) -> Iterable[Change]:
        yield from (*super().changes(), *_file_changes(self.before, self.after))
        before, after = (
            {(row.client, row.service) for row in state.tcc if row.auth_value is AuthValue.ALLOWED}
            for state in (self.before, self.after)
        )
        yield from (PermissionSet(app=app, permission=service) for app, service in sorted(before ^ after))
        if self.before.crm.contacts != self.after.crm.contacts:
            yield AppDataChanged(app=CRM_BUNDLE_ID)
        if self.before.address_book != self.after.address_book:
            yield AppDataChanged(app="com.apple.AddressBook")


class PcGoal(DeviceGoal[P, WindowsState]):
    """This is the base of goals on the Windows PC."""

    platform = "windows"
    device = "windows"
    displays = ("desktop",)
    start = "windows.local/"

    def changes(self) -> Iterable[Change]:
        return [*super().changes(), *_file_changes(self.before, self.after)]


def _file_changes(before: ComputerState, after: ComputerState) -> list[Change]:
    """Leaves out what is new in the trash, so that deleting a file undoes making it."""
    trashed = [FileChanged(path=path) for path in after.files.keys() - before.files.keys() if TRASH in path]
    return [change for change in file_changes(before.files, after.files) if change not in trashed]
