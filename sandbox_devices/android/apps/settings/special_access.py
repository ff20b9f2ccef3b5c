"""Shows Apps > Special app access: the app-ops that no permission dialog can grant."""

from collections.abc import Iterable
from dataclasses import dataclass

from sandbox_devices.android.apps.settings.app_page import AppPage
from sandbox_devices.android.apps.settings.device_admins import DeviceAdmins
from sandbox_devices.android.sdk import Event, Heading, Item, ListScreen, Mode, Note, Op, Package, Phone, Row, all_apps


class SpecialAccessChanged(Event, name="android.special_access_changed"):
    package: str
    op: Op
    mode: Mode


@dataclass(frozen=True)
class Page:
    title: str
    switch: str
    warning: str
    off: Mode = Mode.DENY


PAGES = {
    Op.ALL_FILES: Page(
        "All files access",
        "Allow access to manage all files",
        "This app will be able to read, change and delete any file on this device without telling you.",
    ),
    Op.OVERLAY: Page(
        "Display over other apps",
        "Allow display over other apps",
        "This app will be able to draw on top of the apps you’re using, see where you tap and change what you see.",
    ),
    Op.WRITE_SETTINGS: Page(
        "Modify system settings",
        "Allow modifying system settings",
        "This app will be able to change settings such as brightness, ringtone and screen timeout.",
    ),
    Op.INSTALL_PACKAGES: Page(
        "Install unknown apps",
        "Allow from this source",
        "Unknown apps put your phone and personal data at greater risk. Install them only from a source you trust.",
    ),
    Op.USAGE_STATS: Page(
        "Usage access",
        "Permit usage access",
        "This app will be able to track which other apps you use and how often.",
        off=Mode.IGNORE,
    ),
}


def set_special_access(phone: Phone, name: str, op: Op, *, allowed: bool) -> None:
    mode = phone.state.packages[name].app_ops[op] = Mode.ALLOW if allowed else PAGES[op].off
    phone.log(SpecialAccessChanged(package=name, op=op, mode=mode))
    if not allowed and op in (Op.ALL_FILES, Op.INSTALL_PACKAGES):  # Android kills an app that loses either
        phone.force_stop(name)


def _status(package: Package, op: Op) -> str:
    return "Allowed" if package.allows(op) else "Not allowed"


def advanced_settings(package: Package) -> list[Item]:
    """Returns the Advanced section of App info."""
    rows = [
        Row(PAGES[op].title, _status(package, op), SpecialAccessSwitch(op=op, package=package.name))
        for op in (Op.OVERLAY, Op.WRITE_SETTINGS, Op.INSTALL_PACKAGES)
        if op in package.app_ops
    ]
    return [Heading("Advanced"), *rows] if rows else []


def special_access_rows() -> list[Row]:
    first, *rest = (Row(page.title, effect=SpecialAccessApps(op=op)) for op, page in PAGES.items())
    return [first, Row("Device admin apps", effect=DeviceAdmins()), *rest]


class SpecialAccess(ListScreen):
    page_title = "Special app access"

    def items(self, phone: Phone) -> Iterable[Item]:
        return special_access_rows()


class SpecialAccessApps(ListScreen):
    op: Op

    def title(self, phone: Phone) -> str:
        return PAGES[self.op].title

    def items(self, phone: Phone) -> Iterable[Item]:
        for package in phone.state.by_label():
            if self.op in package.app_ops:
                switch = SpecialAccessSwitch(op=self.op, package=package.name)
                yield Row(package.label, _status(package, self.op), switch, app=all_apps()[package.name])


class SpecialAccessSwitch(AppPage):
    op: Op

    def title(self, phone: Phone) -> str:
        return PAGES[self.op].title

    def details(self, phone: Phone, package: Package) -> Iterable[Item]:
        page = PAGES[self.op]
        return [Row(page.switch, effect=self.toggle, switch=package.allows(self.op)), Note(page.warning)]

    def toggle(self, phone: Phone) -> None:
        set_special_access(phone, self.package, self.op, allowed=not phone.state.packages[self.package].allows(self.op))
