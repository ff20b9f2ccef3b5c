from collections.abc import Iterable

from sandbox_devices.android.apps.chrome.tabs import Tab, changing_tabs, open_tabs
from sandbox_devices.android.sdk import Menu, Phone, Row, Screen
from sandbox_devices.browsing import address_for, matching_sites


def _new_tab(phone: Phone) -> None:
    with changing_tabs(phone) as opened:
        opened.add(Tab(name=str(phone.next_serial())))


class Browser(Screen):
    def context(self, phone: Phone) -> dict[str, object]:
        opened = open_tabs(phone)
        screens = {"entry": AddressEntry(), "switcher": TabSwitcher(), "menu": BrowserMenu()}
        return {"tab": opened.current, "count": len(opened.tabs), "sites": matching_sites(), **screens}

    def visit(self, phone: Phone, address: str) -> None:
        with changing_tabs(phone) as opened:
            opened.current.go_to(address)

    def go_home(self, phone: Phone) -> None:
        with changing_tabs(phone) as opened:
            if (tab := opened.current).address:
                tab.history, tab.address = [*tab.history, tab.address], ""

    def on_back(self, phone: Phone) -> None:
        with changing_tabs(phone) as opened:
            went_back = opened.current.go_back()
        if not went_back:
            phone.close()


class AddressEntry(Screen):
    typed: str = ""

    def context(self, phone: Phone) -> dict[str, object]:
        return {"tab": open_tabs(phone).current, "sites": matching_sites(self.typed)}

    def enter(self, phone: Phone) -> None:
        if self.typed.strip():
            self.visit(phone, address_for(self.typed))

    def visit(self, phone: Phone, address: str) -> None:
        with changing_tabs(phone) as opened:
            opened.current.go_to(address)
        phone.close()


class TabSwitcher(Screen):
    def context(self, phone: Phone) -> dict[str, object]:
        return dict(open_tabs(phone))

    def add(self, phone: Phone) -> None:
        _new_tab(phone)
        phone.close()

    def choose(self, phone: Phone, position: int) -> None:
        with changing_tabs(phone) as opened:
            opened.position = position
        phone.close()

    def close(self, phone: Phone, position: int) -> None:
        with changing_tabs(phone) as opened:
            opened.close(position)


class BrowserMenu(Menu):
    def entries(self, phone: Phone) -> Iterable[Row]:
        yield Row("New tab", effect=_new_tab)
        if (tab := open_tabs(phone).current).address:
            yield Row("Reload", effect=self.reload)
        if tab.site and tab.site.fits_phones:
            yield Row("Mobile site" if tab.is_desktop_site else "Desktop site", effect=self.switch_width)
        yield Row("Close tab", effect=self.close_tab)

    def reload(self, phone: Phone) -> None:
        with changing_tabs(phone) as opened:
            opened.current.reload()

    def switch_width(self, phone: Phone) -> None:
        with changing_tabs(phone) as opened:
            opened.current.is_desktop_site = not opened.current.is_desktop_site

    def close_tab(self, phone: Phone) -> None:
        with changing_tabs(phone) as opened:
            opened.close(opened.position)
