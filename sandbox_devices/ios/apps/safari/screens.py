from collections.abc import Iterator

from episodes.sites import all_sites
from sandbox_devices import browsing
from sandbox_devices.browsing import Tabs, address_for, matching_sites
from sandbox_devices.ios.sdk import Ios, ListScreen, Row, Screen, Section
from sandbox_devices.ios.widgets import Menu

FAVOURITES = ("news", "weather", "recipes", "shop", "travel", "wiki", "fly", "stream")
READING_LIST = "Safari reading list"


class Tab(browsing.Tab):
    start_title = "Start Page"


class Browser(Screen):
    """This is Safari's first page. It holds the tabs, which the pages above it change."""

    opened: Tabs[Tab] = Tabs[Tab](tabs=[Tab(name="safari")])

    def context(self, device: Ios) -> dict[str, object]:
        screens = {"entry": AddressEntry(), "overview": TabOverview(), "bookmarks": Bookmarks()}
        return {"tab": self.opened.current, **dict(self.opened), **screens, **_start_page(device)}

    def visit(self, device: Ios, address: str) -> None:
        # The device's page may still have this tab's frame from before Safari was quit.
        self.opened.current.loads = device.next_serial()
        self.opened.current.go_to(address)

    def go_back(self, device: Ios) -> None:
        self.opened.current.go_back()

    def go_forward(self, device: Ios) -> None:
        self.opened.current.go_forward()

    def reload(self, device: Ios) -> None:
        self.opened.current.reload()

    def add_tab(self, device: Ios) -> None:
        self.opened.add(Tab(name=f"safari{device.next_serial()}"))

    def choose_tab(self, device: Ios, position: int) -> None:
        self.opened.position = position

    def close_tab(self, device: Ios, position: int) -> None:
        self.opened.close(position)
        if not self.opened.tabs:
            self.add_tab(device)

    def show_page_menu(self, device: Ios) -> None:
        self._show(device, PageMenu(), at_top=device.is_ipad)

    def show_share_menu(self, device: Ios, is_wide: bool) -> None:
        self._show(device, ShareMenu(), at_top=is_wide)

    def on_back(self, device: Ios) -> None:
        if not self.opened.current.go_back():
            super().on_back(device)

    def _show(self, device: Ios, menu: Menu, *, at_top: bool) -> None:
        window = next(each for each in device.state.windows if each.bundle_id == self.bundle_id)
        menu.left = round(window.x + (window.width - Menu.width) / 2)
        menu.top = round(window.y + (80 if at_top else window.height - (120 if device.is_ipad else 186)))
        device.open(menu)


class BrowserPage(Screen):
    """Subclasses open above the browser, and return to it."""

    def visit(self, device: Ios, address: str) -> None:
        device.close()
        _browser(device, self).visit(device, address)


class AddressEntry(BrowserPage):
    typed: str = ""

    def context(self, device: Ios) -> dict[str, object]:
        tab = _browser(device, self).opened.current
        return {"tab": tab, "sites": matching_sites(self.typed), **_start_page(device)}

    def enter(self, device: Ios) -> None:
        if self.typed.strip():
            self.visit(device, address_for(self.typed))


class Bookmarks(BrowserPage, ListScreen):
    page_title = "Bookmarks"

    def items(self, device: Ios) -> Iterator[Section]:
        favourites = (f"{host}.local/" for host in FAVOURITES)
        yield Section([self._row(address, "book-open") for address in favourites], header="Favorites")
        if saved := device.read(READING_LIST):
            yield Section([self._row(address, "glasses") for address in saved], header="Reading List")

    def _row(self, address: str, icon: str) -> Row:
        return Row(Tab(address=address).title, lambda device: self.visit(device, address), subtitle=address, icon=icon)


class TabOverview(Screen):
    def context(self, device: Ios) -> dict[str, object]:
        return dict(_browser(device, self).opened)

    def add(self, device: Ios) -> None:
        _browser(device, self).add_tab(device)
        device.close()

    def choose(self, device: Ios, position: int) -> None:
        _browser(device, self).choose_tab(device, position)
        device.close()

    def close(self, device: Ios, position: int) -> None:
        _browser(device, self).close_tab(device, position)


class PageMenu(Menu):
    def buttons(self, device: Ios) -> list[Row]:
        tab = _browser(device, self).opened.current
        kind, icon = ("Mobile", "smartphone") if tab.is_desktop_site else ("Desktop", "monitor")
        return [Row(f"Request {kind} Website", lambda device: tab.flip(device, "is_desktop_site"), icon=icon)]


class ShareMenu(Menu):
    def buttons(self, device: Ios) -> list[Row]:
        address = _browser(device, self).opened.current.address
        title = "Remove from Reading List" if address in device.read(READING_LIST) else "Add to Reading List"
        return [Row(title, lambda device: device.toggle(READING_LIST, address), icon="glasses")]


def _browser(device: Ios, screen: Screen) -> Browser:
    first = device.session.stacks[screen.bundle_id][0]
    assert isinstance(first, Browser)
    return first


def _start_page(device: Ios) -> dict[str, object]:
    saved = [Tab(address=address) for address in device.read(READING_LIST)]
    return {"favourites": [all_sites()[host] for host in FAVOURITES], "saved": saved}
