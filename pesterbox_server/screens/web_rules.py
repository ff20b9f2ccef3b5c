"""Holds the rules that the windowed and the headless browser share."""

from typing import NamedTuple, Self

from pesterbox import actions
from pesterbox.conditions import DEFAULT_WINDOW
from pesterbox_server.screens.controller import off_screen
from pesterbox_server.screens.sandbox import Sandbox


class Size(NamedTuple):
    width: int
    height: int

    @classmethod
    def parse(cls, window: str) -> Self:
        """Reads a size such as `1280x800`."""
        return cls(*map(int, window.split("x")))


DEFAULT_SIZE = Size.parse(DEFAULT_WINDOW)


def web_refusal(action: actions.ScreenAction, size: Size, sandbox: Sandbox) -> tuple[str, str] | None:
    match action:
        case actions.Pinch():
            return "type", "pinch needs a touch screen, and the browser has a mouse"
        case actions.System(button="recents"):
            return "button", "the browser has no recents; choose from back, forward and home"
        case actions.Navigate(url=url) if not sandbox.address(url):
            return "url", f"{url!r} is not on {sandbox.description}"
    return off_screen(action, *size)
