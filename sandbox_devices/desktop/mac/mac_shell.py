"""Draws the menu bar and the Dock."""

from operator import methodcaller

from sandbox_devices.desktop.desktop import AnyDesktop
from sandbox_devices.desktop.mac.apps.system_settings import SystemSettings
from sandbox_devices.desktop.mac.apps.utilities import Finder
from sandbox_devices.desktop.mac.privacy import CRM, ContactsPrompt
from sandbox_devices.desktop.mac.system import MacOS
from sandbox_devices.desktop.shell import Shell
from sandbox_devices.desktop.window import Item, Window
from sandbox_devices.offers import Offers
from sandbox_devices.widgets import Menu

SYSTEM_MENU = "System"


def render(mac: MacOS, offers: Offers) -> str:
    return MacShell().draw(mac, offers)


class MacShell(Shell):
    switching_key = "Meta"

    def switchable(self, desktop: AnyDesktop) -> list[Window]:
        """Cmd+Tab restores no minimised window."""
        return [each for each in super().switchable(desktop) if not each.is_minimised]

    def draw_prompt(self, mac: MacOS, offers: Offers) -> str:
        return offers.render(ContactsPrompt(), mac, app=CRM) if mac.session.is_asking_for_contacts else ""

    def context(self, mac: MacOS) -> dict[str, object]:
        return {"menu_titles": list(_menus(mac)), "open_menu": mac.session.menu}

    def pull_down(self, mac: MacOS, title: str) -> None:
        if mac.session.menu != PullDown(title=title):
            mac.session.menu = PullDown(title=title)


class PullDown(Menu):
    title: str

    def entries(self, mac: MacOS) -> list[Item]:
        return _menus(mac).get(self.title, [])


def _menus(mac: MacOS) -> dict[str, list[Item]]:
    front = mac.active
    name = (front or Finder).app.name
    own = [Item(item.label, None if front.dialog else item.effect) for item in front.file_menu()] if front else []
    return {
        SYSTEM_MENU: [
            Item("System Settings…", lambda mac: mac.launch(SystemSettings)),
            Item("Restart", lambda mac: mac.restart()),
            Item("Shut Down", lambda mac: mac.shut_down()),
        ],
        name: [Item(f"Hide {name}", front and front.minimise), Item(f"Quit {name}", front and front.close)],
        "File": [*own, Item("Close Window", front and front.close)],
        "Go": [Item(app.app.name, methodcaller("launch", app)) for app in mac.apps],
        "Window": [Item("Minimise", front and front.minimise), Item("Zoom", front and front.zoom)],
    }
