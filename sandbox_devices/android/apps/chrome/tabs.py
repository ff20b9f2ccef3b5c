"""Chrome's tabs are in its private data, so they outlast its process and a task can open some."""

from collections.abc import Iterator
from contextlib import contextmanager

from sandbox_devices import browsing
from sandbox_devices.android.sdk import Phone

CHROME = "com.android.chrome"


class Tab(browsing.Tab):
    def on_edit(self, phone: Phone) -> None:
        super().on_edit(phone)
        with changing_tabs(phone) as opened:
            opened.tabs[opened.position] = self


class OpenTabs(browsing.Tabs[Tab]):
    tabs: list[Tab] = [Tab()]


def open_tabs(phone: Phone) -> OpenTabs:
    return phone.state.packages[CHROME].read(OpenTabs)


@contextmanager
def changing_tabs(phone: Phone) -> Iterator[OpenTabs]:
    yield (opened := open_tabs(phone))
    if not opened.tabs:
        opened.add(Tab(name=str(phone.next_serial())))
    phone.state.packages[CHROME].write(opened)
