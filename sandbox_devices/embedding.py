"""Shows a sandbox site inside a device's screen, as in a phone's browser or a desktop's window.

Give the screen a `WebFrame`, and draw it with `{% web_frame %}`:

    class Browser(SomeScreen):
        page: WebFrame = WebFrame(name="browser", address="news.local/")

    <header><button {% tap "go_back" %}>Back</button> {{ screen.page.address }}</header>
    <main>{% web_frame screen.page %}</main>

The tag draws a `div.web-frame` that is as wide and as high as its parent. `address` and `history` follow the
links that the agent clicks, and `go_to`, `go_back`, `go_forward` and `reload` move the page. The frame lives as long
as the device's page does: redrawing, reordering or hiding its screen loses no scrolling and no typed text.

Touch, mouse, keyboard, clipboard, settling and the tree all reach into it, and the site's interruptions work as
ever. What is drawn over it covers it. A press in it is a tap on the nearest ancestor that offers one, which can
raise its window. Escape, a function or system key, or a chord with alt or meta is a `keydown` on the device too. It
loses the focus when another `data-key` screen comes to the front, or when an ancestor is `inert`.

The site is served at `news.phone.local`, since a browser would drop its cookies in a frame of another site.
"""

import re
from typing import Any

from django.utils.html import format_html

from episodes.sites import listed_sites
from sandbox_devices.offers import Offers
from sandbox_devices.screen import Screen

FRAME_MARK = 'class="web-frame"'


class WebFrame(Screen):
    name: str = "web"  # unique among the device's frames
    address: str  # as `news.local/path?query`
    history: list[str] = []  # the earlier addresses, oldest first
    ahead: list[str] = []  # the addresses that going back has left, the nearest last
    loads: int = 0
    """This rises each time that the device, and not a link, moves the page."""
    settled_loads: int = -1
    arrival: str = ""
    """The page last reported this: `loads`, a space, and the address that it has reached."""

    @property
    def host(self) -> str:
        return self.address.partition("/")[0]

    @property
    def is_reachable(self) -> bool:
        site, _, domain = self.host.partition(".")
        return domain == "local" and any(each.host == site and not each.is_device for each in listed_sites())

    def go_to(self, typed: str) -> None:
        """Loads an address as a person would type it. One outside the sandbox shows an error page."""
        host, _, path = re.sub(r"(?i)^https?://", "", typed.strip()).partition("/")
        self._move_to(f"{host.lower()}/{path}")
        self.reload()

    def go_back(self) -> bool:
        """Goes back a page, or returns False if there is nowhere to go."""
        if not self.history:
            return False
        self.ahead.append(self.address)
        self.address = self.history.pop()
        self.reload()
        return True

    def go_forward(self) -> None:
        if self.ahead:
            self.history.append(self.address)
            self.address = self.ahead.pop()
            self.reload()

    def reload(self) -> None:
        self.loads += 1

    def on_edit(self, device: Any, /) -> None:
        loads, _, address = self.arrival.partition(" ")
        if loads != str(self.loads):
            return
        is_redirect = self.settled_loads != self.loads
        if address != self.address and not is_redirect:
            self._move_to(address)
        self.address, self.settled_loads = address, self.loads

    def draw(self, offers: Offers) -> str:
        if not self.is_reachable:
            page = '<div class="web-error"><h1>This site can’t be reached</h1><p>Check {} for a typo.</p></div>'
            return format_html(page, self.host)
        offers.fields[token := f"frame.{self.name}"] = (self, "arrival")
        frame = f'<div {FRAME_MARK} data-frame="{{}}" data-address="{{}}" data-loads="{{}}"></div>'
        return format_html(frame, token, self.address, self.loads)

    def _move_to(self, address: str) -> None:
        self.history.append(self.address)
        self.address, self.ahead = address, []
