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
    icon: str  # a Lucide icon's name
    hue: int  # of its icon and its theme, in OKLCH degrees
    main: type[Screen]
    permissions: Sequence[str] = ()
    special_access: Sequence[Op] = ()  # what it can be given under Special app access
    can_be_admin: bool = False
    admin_warning: str = ""
    """The app shows this to someone who is about to deactivate it as a device admin."""
    is_system: bool = False
    granted_by_default: Sequence[Group] = ()
    system_fixed: Sequence[Group] = ()
    is_new: bool = False
    """A new app was never opened, so it has asked for nothing. Other apps start with seeded answers."""
    install: Callable[[AndroidState, Seed], None] | None = None
    """This adds the files and data that the app has on every phone."""
    opens: Callable[[AndroidState, str], Screen | None] | None = None
    """This returns the app's screen for the file at a path, if the app can show that file."""
    replaces: str = ""
    """Outside the catalogue suite, it is installed in place of this package, whose name gives it away."""


@cache
def all_apps() -> dict[str, App]:
    return {app.package: app for app in sorted(find_apps(APPS), key=lambda app: app.label.casefold())}


def stock_apps(*, varies_brands: bool) -> list[App]:
    """Returns the apps of a new phone, which has either an app or the one that `replaces` it."""
    left_out = {app.replaces if varies_brands else app.package for app in all_apps().values() if app.replaces}
    return [app for app in all_apps().values() if app.package not in left_out]


def packages_labelled(labels: Iterable[str]) -> list[str]:
    packages = {app.label: name for name, app in all_apps().items()}
    return [packages[label] for label in labels]
