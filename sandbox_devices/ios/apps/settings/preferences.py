"""Provides the settings that are remembered, and that affect nothing else."""

from dataclasses import dataclass
from functools import partial

from sandbox_devices.ios.sdk import Ios, ListScreen, Row, Section

_FLIPPED = "settings"


@dataclass(frozen=True)
class Switch:
    title: str
    default: bool = False
    owner: str = ""

    def is_on(self, device: Ios) -> bool:
        return self.default != (self.owner + self.title in device.read(_FLIPPED))

    def flip(self, device: Ios) -> None:
        device.toggle(_FLIPPED, self.owner + self.title)

    def row(self, device: Ios, icon: str = "", tile: str = "") -> Row:
        return Row(self.title, self.flip, switch=self.is_on(device), icon=icon, tile=tile)


@dataclass(frozen=True)
class Choice:
    title: str
    options: tuple[str, ...]  # the first is the default

    def section(self, device: Ios) -> Section:
        chosen = (device.read(self.title) or self.options)[0]
        rows = [Row(each, partial(self._choose, each), checked=each == chosen) for each in self.options]
        return Section(rows, self.title)

    def _choose(self, option: str, device: Ios) -> None:
        device.write(self.title, [] if option == self.options[0] else [option])


AIRPLANE_MODE = Switch("Airplane Mode")
LOW_POWER_MODE = Switch("Low Power Mode")
MAY_ASK_TO_TRACK = Switch("Allow Apps to Request to Track", True)
_PAGES: dict[str, tuple[Switch | Choice, ...]] = {
    "Wi-Fi": (Switch("Ask to Join Networks", True), Choice("Networks", ("Weir View", "Library Guest", "Millrace 5G"))),
    "Bluetooth": (Switch("Bluetooth", True), Switch("Allow New Connections", True)),
    "Battery": (LOW_POWER_MODE, Choice("Charge Limit", ("100%", "90%", "80%"))),
    "Accessibility": (Switch("Reduce Motion"), Switch("Mono Audio"), Switch("Closed Captions")),
    "Camera": (
        Switch("Scan QR Codes", True),
        Switch("Mirror Front Camera"),
        Choice("Formats", ("High Efficiency", "Most Compatible")),
    ),
    "Display & Brightness": (Switch("Raise to Wake", True), Choice("Auto-Lock", ("Never", "1 minute", "5 minutes"))),
    "Notifications": (Switch("Scheduled Summary"), Choice("Show Previews", ("When Unlocked", "Always", "Never"))),
    "Sounds & Haptics": (Switch("Silent Mode"), Choice("Ringtone", ("Ripple", "Lantern", "Foothill"))),
    "Focus": (Switch("Do Not Disturb"), Switch("Share Across Devices", True)),
    "Screen Time": (Switch("Downtime"), Switch("Screen Distance")),
    "Keyboard": (Switch("Auto-Correction"), Switch("Smart Punctuation"), Switch("Predictive Text")),
    "Background App Refresh": (Choice("Refresh", ("Wi-Fi & Cellular Data", "Wi-Fi", "Off")),),
    "Tracking": (MAY_ASK_TO_TRACK,),
    "Analytics & Improvements": (Switch("Share Analytics"), Switch("Share With App Developers")),
}


class Preferences(ListScreen):
    page_title = "{page}"

    page: str

    def items(self, device: Ios) -> list[Section]:
        switches = [each.row(device) for each in _PAGES[self.page] if isinstance(each, Switch)]
        choices = [each.section(device) for each in _PAGES[self.page] if isinstance(each, Choice)]
        return [Section(switches), *choices] if switches else choices


def link(page: str, icon: str = "", tile: str = "") -> Row:
    return Row(page, Preferences(page=page), icon=icon, tile=tile)
