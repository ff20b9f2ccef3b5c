"""Shows one app's permissions: the list of its groups, and the page of each."""

from collections.abc import Iterator
from functools import partial

from device_bridge.android.groups import FINE
from device_bridge.android.packages import Flag
from sandbox_devices.android import permissions
from sandbox_devices.android.apps.settings.app_page import AppPage
from sandbox_devices.android.apps.settings.unused_apps import unused_app_settings
from sandbox_devices.android.sdk import Access, Group, Package, Phone
from sandbox_devices.android.system.permission_dialog import ICONS
from sandbox_devices.android.system.photo_picker import PhotoPicker
from sandbox_devices.android.widgets import Confirmation, Heading, Item, Note, Row

PRECISE_SWITCH = "Use precise location"
_FIXED = "Device requires this permission to operate"


def selected(package: Package, group: Group) -> Access:
    """Returns the radio button that is on. A grant for one time shows as "Ask every time"."""
    access = package.access(group)
    if access is Access.NEVER_ASKED:
        return Access.DENIED
    return access if access in permissions.settings_choices(package, group) else Access.ASK


def radio_label(group: Group, choice: Access) -> str:
    always = {Group.LOCATION: "Allow all the time", Group.PHOTOS: "Always allow all"}
    return {
        Access.ALLOWED: always.get(group, "Allow"),
        Access.WHILE_IN_USE: "Allow only while using the app",
        Access.LIMITED: "Allow limited access",
        Access.ASK: "Ask every time",
        Access.DENIED: "Don’t allow",
    }[choice]


def permission_page(package: Package, group: Group) -> AppPage:
    if group is Group.NOTIFICATIONS:
        return AppNotifications(package=package.name)
    return AppPermission(package=package.name, group=group)


class AppPermissions(AppPage):
    page_title = "App permissions"

    def details(self, phone: Phone, package: Package) -> Iterator[Item]:
        allowed: list[Row] = []
        others: dict[Access, list[Row]] = {Access.ASK: [], Access.DENIED: []}
        for group in package.groups:
            choice = selected(package, group)
            row = Row(group.value, _extent(group, choice), permission_page(package, group), icon=ICONS[group])
            others.get(choice, allowed).append(row)
        yield Heading("Allowed")
        yield from allowed or [Row("No permissions allowed")]
        if others[Access.ASK]:
            yield Heading("Ask every time")
            yield from others[Access.ASK]
        yield Heading("Not allowed")
        yield from others[Access.DENIED] or [Row("No permissions denied")]
        yield from unused_app_settings(package)


class AppPermission(AppPage):
    page_title = "{group} permission"

    group: Group

    def details(self, phone: Phone, package: Package) -> Iterator[Item]:
        current, is_fixed = selected(package, self.group), package.has_flag(self.group, Flag.SYSTEM_FIXED)
        yield Heading(f"{self.group} access for this app")
        for choice in permissions.settings_choices(package, self.group):
            effect = partial(self.pick, choice)
            yield Row(radio_label(self.group, choice), effect=effect, radio=choice is current, is_disabled=is_fixed)
        if self.group is Group.LOCATION and FINE in package.runtime and current is not Access.DENIED:
            yield Row(
                PRECISE_SWITCH,
                "When precise location is off, apps can access your approximate location",
                self.switch_precise,
                switch=package.prefers_precise,
                is_disabled=is_fixed,
            )
        if is_fixed:
            yield Note(_FIXED)
        yield Row(f"See all {package.label} permissions", effect=AppPermissions(package=self.package))

    def pick(self, choice: Access, phone: Phone) -> None:
        package = phone.state.packages[self.package]
        is_revoking = package.holds(self.group) and choice in (Access.ASK, Access.DENIED)
        if choice is Access.LIMITED:
            phone.open(PhotoPicker(package=self.package))
        elif is_revoking and package.has_flag(self.group, Flag.GRANTED_BY_DEFAULT):
            phone.open(DefaultGrantWarning(package=self.package, group=self.group, choice=choice))
        else:
            choose(self.package, self.group, choice, phone)

    def switch_precise(self, phone: Phone) -> None:
        with phone.changing_permissions(self.package) as package:
            permissions.set_precise(package, not package.prefers_precise)


class DefaultGrantWarning(Confirmation):
    package: str
    group: Group
    choice: Access
    message: str = "If you deny this permission, basic features of your device may no longer function as intended."
    button: str = "Don’t allow anyway"

    def confirm(self, phone: Phone) -> None:
        choose(self.package, self.group, self.choice, phone)


class AppNotifications(AppPage):
    page_title = "Notifications"

    def details(self, phone: Phone, package: Package) -> Iterator[Item]:
        yield notification_switch(package, f"All {package.label} notifications")
        if Group.NOTIFICATIONS not in package.groups:
            yield Note("This app does not send notifications")
        elif package.holds(Group.NOTIFICATIONS):
            yield Note("This app has not posted any notifications")
        else:
            yield Note("At your request, Android is blocking this app’s notifications from appearing on this device")


def notification_switch(package: Package, title: str) -> Row:
    is_on = package.holds(Group.NOTIFICATIONS)
    effect = partial(choose, package.name, Group.NOTIFICATIONS, Access.DENIED if is_on else Access.ALLOWED)
    return Row(title, effect=effect, switch=is_on, is_disabled=Group.NOTIFICATIONS not in package.groups)


def choose(name: str, group: Group, choice: Access, phone: Phone) -> None:
    with phone.changing_permissions(name) as package:
        permissions.choose_in_settings(package, group, choice)


def _extent(group: Group, choice: Access) -> str:
    if group is Group.LOCATION and choice is Access.ALLOWED:
        return "Allowed all the time"
    return "Limited access" if choice is Access.LIMITED else ""
