from functools import partial

from sandbox_devices.android.apps.settings.contents import AUTO_ROTATE, BATTERY_SAVER, BLUETOOTH, DO_NOT_DISTURB
from sandbox_devices.android.apps.settings.entries import Toggle
from sandbox_devices.android.apps.settings.pages import Page, is_on, prefer
from sandbox_devices.android.manifest import SETTINGS, all_apps
from sandbox_devices.android.phone import Notification, Phone
from sandbox_devices.android.screen import Screen
from sandbox_devices.android.widgets import Row

TILES_AT_FIRST = 4


class Shade(Screen):
    """A swipe down from the status bar shows the notifications and some quick settings. A second shows the rest."""

    is_expanded: bool = False

    def context(self, phone: Phone) -> dict[str, object]:
        def tile(title: str, icon: str, toggle: Toggle) -> Row:
            value = is_on(phone, toggle)
            return Row(title, effect=partial(prefer, toggle.title, not value), icon=icon, switch=value)

        tiles = [
            Row("Internet", "Larkfield-5G", partial(self.open_settings, page="Internet"), icon="wifi"),
            tile("Bluetooth", "bluetooth", BLUETOOTH),
            Row("Flashlight", effect=_switch_flashlight, icon="flashlight", switch=phone.session.is_flashlight_on),
            tile("Do Not Disturb", "circle-minus", DO_NOT_DISTURB),
            tile("Auto-rotate", "rotate-cw-square", AUTO_ROTATE),
            tile("Battery Saver", "battery-plus", BATTERY_SAVER),
        ]
        return {
            "tiles": tiles if self.is_expanded else tiles[:TILES_AT_FIRST],
            "notifications": [(each, all_apps()[each.package]) for each in reversed(phone.session.notifications)],
        }

    def on_back(self, phone: Phone) -> None:
        phone.session.shade = Shade(serial=self.serial) if self.is_expanded else None

    def close(self, phone: Phone) -> None:
        phone.session.shade = None

    def open_settings(self, phone: Phone, page: str = "") -> None:
        self.close(phone)
        phone.launch(SETTINGS, Page(name=page) if page else None)

    def follow(self, phone: Phone, notification: Notification) -> None:
        self.clear(phone, notification)
        self.close(phone)
        if notification.package in phone.state.packages:
            phone.launch(notification.package)

    def clear(self, phone: Phone, notification: Notification) -> None:
        phone.session.notifications.remove(notification)

    def clear_all(self, phone: Phone) -> None:
        phone.session.notifications.clear()
        self.close(phone)


def pull_down(phone: Phone) -> None:
    phone.session.shade = Shade(serial=phone.next_serial(), is_expanded=phone.session.shade is not None)


def _switch_flashlight(phone: Phone) -> None:
    phone.session.is_flashlight_on = not phone.session.is_flashlight_on
