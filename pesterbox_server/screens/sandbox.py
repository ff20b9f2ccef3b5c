"""Says what a managed browser may reach, and builds the parts that depend on that."""

from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from urllib.parse import urlsplit

from pesterbox_server.screens.controller import ControllerFault
from pesterbox_server.screens.devices import is_web_host
from pesterbox_server.screens.devtools import DevTools
from pesterbox_server.screens.health import Health
from pesterbox_server.screens.proxy import Proxy, Upstream
from pesterbox_server.screens.tabs import Tabs

_PORTS = {"http": ":80", "https": ":443"}


class Sandbox:
    """By default, a browser reaches our own sites."""

    description = "a sandbox site, such as http://files.local"
    is_outside = False
    max_real_wait: float = 0
    """On the stepped clock, a `wait` also takes real time, up to this many seconds."""

    def __init__(self, upstream: Upstream | None, allows: Callable[[str], bool] = is_web_host) -> None:
        self.proxy = Proxy(upstream, allows)
        self._allows = allows

    def address(self, typed: str) -> str | None:
        """Turns `shop.local/cart` or `https://shop.local/cart` into `http://shop.local/cart`.

        It gives None for any address outside the sandbox.
        """
        with suppress(ValueError):
            address = urlsplit(typed.strip() if "://" in typed else f"http://{typed.strip()}")
            if port := _PORTS.get(address.scheme):
                host = address.netloc.lower().removesuffix(port)
                return address._replace(scheme="http", netloc=host).geturl() if self._allows(host) else None
        return None

    def track(self, devtools: DevTools, health: Health, undo: AsyncExitStack) -> Tabs:
        return Tabs(devtools, health)

    def set_downloads(self, tabs: Tabs, context: str | None) -> None:
        """Our sites put a download in the workspace as they serve it, so a headless browser need keep none."""
        if context:
            tabs.devtools.send("Browser.setDownloadBehavior", behavior="deny", browserContextId=context)

    async def begin(self, tabs: Tabs) -> None:
        """Runs once the first page has settled."""

    async def collect(self, name: str, tabs: Tabs) -> bytes:
        raise ControllerFault(f"This browser has no {name}.")
