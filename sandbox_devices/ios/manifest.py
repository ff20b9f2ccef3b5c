from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Final, Literal

from device_bridge.tcc import Service
from sandbox_devices.ios.screen import Screen
from sandbox_devices.registry import find_apps

CONTACTS, REMINDERS = "com.apple.MobileAddressBook", "com.apple.reminders"
LOCATION: Final = "location"
Resource = Service | Literal["location"]
"""A resource is what an app must ask for. TCC keeps all but location."""


@dataclass(frozen=True, kw_only=True)
class App:
    bundle_id: str
    name: str
    icon: str  # a Lucide icon's name
    background: str  # of its icon, in CSS, as are `ink` and `tint`
    ink: str = "#fff"
    tint: str = "#007aff"
    main: type[Screen]
    usage: Mapping[Resource, str] = field(default_factory=dict)
    """The app may ask for these resources, and gives these reasons."""
    is_new: bool = False
    """A new app was never opened, so it has asked for nothing. Other apps start with seeded answers."""
    is_on_ipad: bool = True

    @property
    def is_system(self) -> bool:
        return self.bundle_id.startswith("com.apple.")


@cache
def all_apps() -> dict[str, App]:
    return {app.bundle_id: app for app in find_apps("sandbox_devices.ios.apps")}
