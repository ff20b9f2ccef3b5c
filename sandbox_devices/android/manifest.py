from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from device_bridge.android.groups import Group
from device_bridge.android.packages import Op
from device_bridge.android.state import AndroidState
from episodes.seeds import Seed
from sandbox_devices.android.screen import Screen
from sandbox_devices.registry import find_apps

APPS = "sandbox_devices.android.apps"
LAUNCHER = "com.android.launcher3"
SETTINGS = "com.android.settings"


@dataclass(frozen=True, kw_only=True)
class App:
    package: str
    label: str
    icon: str
    """A Lucide icon's name."""
    hue: int
    """Of its icon and its theme, in OKLCH degrees."""
    main: type[Screen]
    permissions: Sequence[str] = ()
    special_access: Sequence[Op] = ()
    """What it can be given under Special app access."""
    can_be_admin: bool = False
    admin_warning: str = ""
    """What it says to someone who is about to deactivate it as a device admin."""
    is_system: bool = False
    granted_by_default: Sequence[Group] = ()
    system_fixed: Sequence[Group] = ()
    is_new: bool = False
    """Never opened, so never asked anything. Other apps start with seeded answers."""
    install: Callable[[AndroidState, Seed], None] | None = None
    """Adds the files and data that it has on every phone."""
    opens: Callable[[AndroidState, str], Screen | None] | None = None
    """Its screen for the file at a path, if it can show that file."""


@cache
def all_apps() -> dict[str, App]:
    return {app.package: app for app in sorted(find_apps(APPS), key=lambda app: app.label.casefold())}


def packages_labelled(labels: Iterable[str]) -> list[str]:
    packages = {app.label: name for name, app in all_apps().items()}
    return [packages[label] for label in labels]
