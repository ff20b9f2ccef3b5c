from collections.abc import Iterator

from sandbox_devices.android.apps.settings.app_page import AppPage
from sandbox_devices.android.apps.settings.app_permissions import AppNotifications, AppPermissions
from sandbox_devices.android.apps.settings.app_storage import AppStorage, format_size, sizes
from sandbox_devices.android.apps.settings.special_access import advanced_settings
from sandbox_devices.android.apps.settings.unused_apps import unused_app_settings
from sandbox_devices.android.sdk import LAUNCHER, SETTINGS, Group, Package, Phone
from sandbox_devices.android.widgets import ButtonBar, Confirmation, Heading, Item, Row


class AppInfo(AppPage):
    page_title = "App info"

    def details(self, phone: Phone, package: Package) -> Iterator[Item]:
        name = package.name
        is_essential = name in (LAUNCHER, SETTINGS)
        yield ButtonBar(
            [
                Row("Open", effect=self.open_app, icon="square-arrow-out-up-right", is_disabled=is_essential),
                Row("Disable", icon="circle-slash", is_disabled=True)
                if package.is_system
                else Row("Uninstall", effect=Uninstall(package=name, title=package.label), icon="trash-2"),
                Row("Force stop", effect=ForceStop(package=name), icon="triangle-alert", is_disabled=is_essential),
            ]
        )
        yield Row(
            "Notifications", "On" if package.holds(Group.NOTIFICATIONS) else "Off", AppNotifications(package=name)
        )
        yield Row("Permissions", _granted(package), AppPermissions(package=name), is_disabled=not package.groups)
        used = format_size(sizes(phone, package).total)
        yield Row("Storage & cache", f"{used} used in internal storage", AppStorage(package=name))
        yield from unused_app_settings(package)
        yield from advanced_settings(package)
        yield Heading("App details")
        yield Row("System app" if package.is_system else f"Installed on {package.first_install_time:%d %B %Y}", name)

    def open_app(self, phone: Phone) -> None:
        phone.launch(self.package)


class Uninstall(Confirmation):
    package: str
    message: str = "Do you want to uninstall this app?"

    def confirm(self, phone: Phone) -> None:
        if self.package in phone.state.admins:
            phone.toast("Can’t uninstall active device admin app")
        elif self.package in phone.state.packages:
            phone.uninstall(self.package)
            phone.close()
            phone.toast(f"Uninstalled {self.title}")


class ForceStop(Confirmation):
    package: str
    title: str = "Force stop?"
    message: str = "If you force stop an app, it may misbehave."

    def confirm(self, phone: Phone) -> None:
        phone.force_stop(self.package)


def _granted(package: Package) -> str:
    if not package.groups:
        return "No permissions requested"
    held = [group.value for group in package.groups if package.holds(group)]
    if len(held) < 3:
        return " and ".join(held) or "No permissions granted"
    return f"{', '.join(held[:-1])}, and {held[-1]}"
