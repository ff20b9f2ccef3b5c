from collections.abc import Iterable

from device_bridge.android.windows import AppPair
from sandbox_devices.android.events import AppPairLaunched
from sandbox_devices.android.sdk import LAUNCHER, SETTINGS, App, Menu, Phone, Row, Screen, all_apps

DOCK = ("com.android.dialer", "com.android.messaging", SETTINGS, "com.android.camera2")
ICONS_ON_HOME = 8


def launchable(phone: Phone) -> list[App]:
    return [app for name, app in all_apps().items() if name in phone.state.packages and name != LAUNCHER]


class Home(Screen):
    is_dark = True

    def context(self, phone: Phone) -> dict[str, object]:
        others = (name for name in all_apps() if name not in (*DOCK, LAUNCHER))
        pinned = phone.episode.seed.shuffled("android/home", others)[:ICONS_ON_HOME]
        installed = {app.package: app for app in launchable(phone)}
        return {
            "pinned": [installed[name] for name in pinned if name in installed],
            "pairs": [(pair, *(installed[name] for name in pair.packages)) for pair in phone.state.app_pairs],
            "dock": [installed[name] for name in DOCK],
        }

    def launch_pair(self, phone: Phone, pair: AppPair) -> None:
        already_open = [name for name in pair.packages if phone.state.task_of(name)]
        phone.log(AppPairLaunched(**dict(pair), already_open=already_open))
        first, second = map(phone.task_for, pair.packages)
        with phone.arranging() as windows:
            windows.split(first, second, pair.stop)

    def show_pair_menu(self, phone: Phone, pair: AppPair) -> None:
        phone.open(PairMenu(pair=pair))

    def show_apps(self, phone: Phone, searching: bool = False) -> None:
        phone.open(Drawer(searching=searching))

    def on_back(self, phone: Phone) -> None:
        """Does nothing, since there is nowhere further back."""


class PairMenu(Menu):
    pair: AppPair

    def entries(self, phone: Phone) -> Iterable[Row]:
        yield Row("Remove", effect=lambda phone: phone.state.app_pairs.remove(self.pair))


class Drawer(Screen):
    query: str = ""
    searching: bool = False

    def context(self, phone: Phone) -> dict[str, object]:
        return {"apps": [app for app in launchable(phone) if self.query.strip().casefold() in app.label.casefold()]}
