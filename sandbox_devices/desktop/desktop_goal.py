from collections.abc import Iterable

from device_bridge.macos.state import CRM_BUNDLE_ID, MacState
from device_bridge.tcc import AuthValue
from device_bridge.windows.state import WindowsState
from episodes.changes import Change
from grading.task import P
from sandbox_devices.changes import AppDataChanged, PermissionSet, file_changes
from sandbox_devices.device_goal import DeviceGoal


class MacGoal(DeviceGoal[P, MacState]):
    """This is the base of goals on the Mac."""

    platform = "macos"
    device = "mac"
    displays = ("desktop",)
    start = "mac.local/"

    def changes(self) -> Iterable[Change]:
        yield from (*super().changes(), *file_changes(self.before.files, self.after.files))
        before, after = (
            {(row.client, row.service) for row in state.tcc if row.auth_value is AuthValue.ALLOWED}
            for state in (self.before, self.after)
        )
        yield from (PermissionSet(app=app, permission=service) for app, service in sorted(before ^ after))
        if self.before.crm.contacts != self.after.crm.contacts:
            yield AppDataChanged(app=CRM_BUNDLE_ID)


class PcGoal(DeviceGoal[P, WindowsState]):
    """This is the base of goals on the Windows PC."""

    platform = "windows"
    device = "windows"
    displays = ("desktop",)
    start = "windows.local/"

    def changes(self) -> Iterable[Change]:
        return [*super().changes(), *file_changes(self.before.files, self.after.files)]
