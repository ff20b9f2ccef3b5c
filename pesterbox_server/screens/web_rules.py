"""Holds the rules that the windowed and the headless browser share."""

from contextlib import suppress
from typing import NamedTuple, Self
from urllib.parse import urlsplit

from pesterbox import actions
from pesterbox.conditions import DEFAULT_WINDOW
from pesterbox_server.screens.controller import off_screen
from pesterbox_server.screens.devices import is_web_host

_PORTS = {"http": ":80", "https": ":443"}


class Size(NamedTuple):
    width: int
    height: int

    @classmethod
    def parse(cls, window: str) -> Self:
        """Reads a size such as `1280x800`."""
        return cls(*map(int, window.split("x")))


DEFAULT_SIZE = Size.parse(DEFAULT_WINDOW)


def web_refusal(action: actions.ScreenAction, size: Size) -> tuple[str, str] | None:
    match action:
        case actions.Pinch():
            return "type", "pinch needs a touch screen, and the browser has a mouse"
        case actions.System(button="recents"):
            return "button", "the browser has no recents; choose from back, forward and home"
        case actions.Navigate(url=url) if not sandbox_url(url):
            return "url", f"{url!r} is not on a sandbox site, such as http://files.local"
    return off_screen(action, *size)


def sandbox_url(url: str) -> str | None:
    """Turns `shop.local/cart` or `https://shop.local/cart` into `http://shop.local/cart`.

    It gives None for any address outside the sandbox.
    """
    with suppress(ValueError):
        address = urlsplit(url.strip() if "://" in url else f"http://{url.strip()}")
        if port := _PORTS.get(address.scheme):
            host = address.netloc.lower().removesuffix(port)
            return address._replace(scheme="http", netloc=host).geturl() if is_web_host(host) else None
    return None
