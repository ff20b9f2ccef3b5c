from collections.abc import Iterator

from device_bridge.android.packages import Flag
from sandbox_devices.android.apps.settings.app_lists import SystemFilter
from sandbox_devices.android.apps.settings.app_permissions import permission_page, selected
from sandbox_devices.android.sdk import Access, Group, Heading, Item, Package, Phone, Row, all_apps
from sandbox_devices.android.system.permission_dialog import ICONS


class PermissionManager(SystemFilter):
    page_title = "Permission manager"

    def items(self, phone: Phone) -> Iterator[Item]:
        for group in Group:
            packages = _requesting(phone, group, self.shows_system)
            summary = f"{sum(package.holds(group) for package in packages)} of {len(packages)} apps allowed"
            page = PermissionApps(group=group, shows_system=self.shows_system)
            yield Row(group.value, summary, page, icon=ICONS[group])


class PermissionApps(SystemFilter):
    page_title = "{group}"

    group: Group

    def items(self, phone: Phone) -> Iterator[Item]:
        sections: dict[str, list[Row]] = {self.heading(choice): [] for choice in _CHOICES}
        for package in _requesting(phone, self.group, self.shows_system):
            choice = selected(package, self.group)
            summary = "Limited access" if choice is Access.LIMITED else ""
            row = Row(package.label, summary, permission_page(package, self.group), app=all_apps()[package.name])
            sections[self.heading(choice)].append(row)
        for heading, rows in sections.items():
            if rows:
                yield Heading(heading)
                yield from rows
        if not any(sections.values()):
            yield Row("No apps have asked for this permission")

    def heading(self, choice: Access) -> str:
        allowed = "Allowed all the time" if self.group is Group.LOCATION else "Allowed"
        return _HEADINGS.get(choice, allowed)


class LocationApps(PermissionApps):
    group: Group = Group.LOCATION


_HEADINGS = {
    Access.WHILE_IN_USE: "Allowed only while in use",
    Access.ASK: "Ask every time",
    Access.DENIED: "Not allowed",
}
_CHOICES = (Access.ALLOWED, *_HEADINGS)


def _requesting(phone: Phone, group: Group, with_system: bool) -> list[Package]:
    return [
        package
        for package in phone.state.by_label()
        if package.foreground(group) and (with_system or not package.has_flag(group, Flag.SYSTEM_FIXED))
    ]
