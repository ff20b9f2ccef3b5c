"""Shows Apps > Special app access > Device admin apps."""

from collections.abc import Iterable

from sandbox_devices.android.sdk import Confirmation, Event, Item, ListScreen, Phone, Row, Screen, all_apps

POLICIES = (
    Row("Erase all data", "Reset the phone to its factory state without warning."),
    Row("Change the screen lock", "Set a new PIN, pattern or password."),
    Row("Lock the screen", "Control how and when the screen locks."),
)


class DeviceAdminChanged(Event, name="android.device_admin_changed"):
    package: str
    is_active: bool


def set_admin(phone: Phone, name: str, *, is_active: bool) -> None:
    phone.state.admins = [each for each in phone.state.admins if each != name] + [name] * is_active
    phone.log(DeviceAdminChanged(package=name, is_active=is_active))


class DeviceAdmins(ListScreen):
    page_title = "Device admin apps"

    def items(self, phone: Phone) -> Iterable[Item]:
        for name, app in all_apps().items():
            if app.can_be_admin and name in phone.state.packages:
                yield Row(app.label, effect=DeviceAdmin(package=name), app=app, switch=name in phone.state.admins)


class DeviceAdmin(Screen):
    package: str

    def context(self, phone: Phone) -> dict[str, object]:
        return {
            "admin": all_apps()[self.package] if self.package in phone.state.packages else None,
            "is_active": self.package in phone.state.admins,
            "policies": POLICIES,
        }

    def activate(self, phone: Phone) -> None:
        set_admin(phone, self.package, is_active=True)
        phone.close()

    def deactivate(self, phone: Phone) -> None:
        warning = AdminWarning(package=self.package, message=all_apps()[self.package].admin_warning)
        if warning.message:
            phone.open(warning)
        else:
            warning.confirm(phone)

    def uninstall(self, phone: Phone) -> None:
        label = all_apps()[self.package].label
        phone.open(UninstallAdmin(package=self.package, title=label, message="Do you want to uninstall this app?"))


class AdminWarning(Confirmation):
    """Shows an admin app's own warning before the app is deactivated."""

    package: str

    def confirm(self, phone: Phone) -> None:
        set_admin(phone, self.package, is_active=False)
        phone.close()


class UninstallAdmin(Confirmation):
    package: str

    def confirm(self, phone: Phone) -> None:
        if self.package in phone.state.admins:
            set_admin(phone, self.package, is_active=False)
        phone.uninstall(self.package)
        phone.close()
