"""Holds what the touch devices' browsers share: tabs, and what an address bar makes of typed text."""

from typing import ClassVar, Generic, TypeVar

from pydantic import BaseModel

from episodes.sites import Site, all_sites, listed_sites
from sandbox_devices.embedding import WebFrame


class Tab(WebFrame):
    """The template `device/tab.html` draws a tab's page."""

    start_title: ClassVar[str] = "New tab"

    address: str = ""  # empty on the browser's own start page
    is_desktop_site: bool = False

    @property
    def site(self) -> Site | None:
        return all_sites()[self.address.partition(".")[0]] if self.is_reachable else None

    @property
    def title(self) -> str:
        return self.site.title if self.site else self.address.rstrip("/") or self.start_title

    @property
    def is_shrunk(self) -> bool:
        """A narrow window lays such a page out wide, and scales it down."""
        return self.is_desktop_site or bool(self.site and not self.site.fits_phones)


TabT = TypeVar("TabT", bound=Tab)


class Tabs(BaseModel, Generic[TabT]):
    tabs: list[TabT]
    position: int = 0

    @property
    def current(self) -> TabT:
        return self.tabs[self.position]

    def add(self, tab: TabT) -> None:
        self.position = len(self.tabs)
        self.tabs.append(tab)

    def close(self, position: int) -> None:
        del self.tabs[position]
        if position <= self.position:
            self.position = max(self.position - 1, 0)


def matching_sites(typed: str = "") -> list[Site]:
    wanted = typed.strip().casefold()
    sites = sorted((site for site in listed_sites() if not site.is_device), key=lambda site: site.title)
    return [site for site in sites if wanted in f"{site.title} {site.host}.local".casefold()]


def address_for(typed: str) -> str:
    """There is no search engine, so words lead to the first site that they name."""
    return next((f"{site.host}.local" for site in matching_sites(typed)), typed)
