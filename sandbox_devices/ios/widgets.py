"""Provides screens that need no template of their own: a grouped list, an alert and a menu."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import ClassVar, Literal

from sandbox_devices import widgets
from sandbox_devices.ios.device import Ios
from sandbox_devices.ios.manifest import App
from sandbox_devices.ios.screen import Modal, Screen
from sandbox_devices.offers import Effect


@dataclass(frozen=True)
class Row:
    """A row is a line of a list, or a button. Its accessible name is its title. With no effect it is only text."""

    title: str
    effect: Effect | None = None
    _: KW_ONLY
    subtitle: str = ""
    value: str = ""
    icon: str = ""
    tile: str = ""  # the colour of a square behind the icon
    app: App | None = None
    switch: bool | None = None  # only the switch itself takes the tap
    checked: bool | None = None
    style: Literal["", "link", "destructive", "preferred"] = ""

    @property
    def is_button(self) -> bool:
        return self.effect is not None and self.switch is None

    @property
    def opens_page(self) -> bool:
        return isinstance(self.effect, Screen) and not self.style


@dataclass(frozen=True)
class Section:
    rows: Sequence[Row]
    header: str = ""
    footer: str = ""


class ListScreen(widgets.ListScreen, Screen):
    """The `items` of this page are `Section`s, and its `actions` are `Row`s."""

    prompt: ClassVar[str] = ""
    """If this is set, it is the placeholder of a field above the list, which holds `entry`."""
    prompt_icon: ClassVar[str] = "search"

    entry: str = ""

    def submit(self, device: Ios) -> None:
        """Runs when Enter is pressed in the field."""

    def take_entry(self) -> str:
        entry, self.entry = self.entry.strip(), ""
        return entry

    def matches(self, text: str) -> bool:
        return self.entry.strip().casefold() in text.casefold()


class Choices(widgets.Menu, Modal):
    """Alerts and menus subclass this. Their entries are their `buttons`."""

    def buttons(self, device: Ios) -> Iterable[Row]:
        raise NotImplementedError

    def entries(self, device: Ios) -> Iterable[Row]:
        return self.buttons(device)


class Alert(Choices):
    heading: str = ""
    message: str = ""

    def buttons(self, device: Ios) -> Iterable[Row]:
        return [Row("OK", style="preferred")]


class Menu(Choices):
    width: ClassVar[int] = 250

    left: int = 0
    top: int = 0
