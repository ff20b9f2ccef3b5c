"""Chrome's tabs are in its private data, so they outlast its process and a task can open some."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import BaseModel

from episodes.sites import Site, all_sites
from sandbox_devices.android.sdk import Phone
from sandbox_devices.embedding import WebFrame

CHROME = "com.android.chrome"


class Tab(WebFrame):
    address: str = ""  # empty on the new-tab page
    is_desktop_site: bool = False

    @property
    def site(self) -> Site | None:
        return all_sites()[self.address.partition(".")[0]] if self.is_reachable else None

    @property
    def title(self) -> str:
        return self.site.title if self.site else self.address.rstrip("/") or "New tab"

    def on_edit(self, phone: Phone) -> None:
        super().on_edit(phone)
        with changing_tabs(phone) as opened:
            opened.tabs[opened.position] = self


class OpenTabs(BaseModel):
    tabs: list[Tab] = [Tab()]
    position: int = 0

    @property
    def current(self) -> Tab:
        return self.tabs[self.position]

    def add(self, name: str) -> None:
        self.position = len(self.tabs)
        self.tabs.append(Tab(name=name))

    def close(self, position: int) -> None:
        del self.tabs[position]
        if position <= self.position:
            self.position = max(self.position - 1, 0)


def open_tabs(phone: Phone) -> OpenTabs:
    return phone.state.packages[CHROME].read(OpenTabs)


@contextmanager
def changing_tabs(phone: Phone) -> Iterator[OpenTabs]:
    yield (opened := open_tabs(phone))
    if not opened.tabs:
        opened.add(str(phone.next_serial()))
    phone.state.packages[CHROME].write(opened)
