from collections.abc import Iterable

from device_bridge.android.windows import AppPair
from sandbox_devices.android.apps.settings.app_info import AppInfo
from sandbox_devices.android.events import AppPairLaunched
from sandbox_devices.android.manifest import stock_apps
from sandbox_devices.android.sdk import LAUNCHER, SETTINGS, App, Menu, Phone, Row, Screen, all_apps

DOCK = ("com.android.dialer", "com.android.messaging", SETTINGS, "com.android.camera2")
ICONS_ON_HOME = 8


def launchable(phone: Phone) -> list[App]:
    return [app for name, app in all_apps().items() if name in phone.state.packages and name != LAUNCHER]


class AppGrid(Screen):
    """Shows apps' icons. While an app is `staged`, a tap on another's icon picks the other half of a split."""

    staged: str = ""

    def context(self, phone: Phone) -> dict[str, object]:
        return {"staged": all_apps().get(self.staged)}

    def open_app(self, phone: Phone, package: str) -> None:
        if not self.staged:
            phone.launch(package)
        elif package != self.staged:
            first, second = phone.task_for(self.staged), phone.task_for(package)
            with phone.arranging() as windows:
                windows.split(first, second)

    def show_app_menu(self, phone: Phone, package: str) -> None:
        phone.open(AppMenu(package=package))

    def unstage(self, phone: Phone) -> None:
        for screen in phone.stack:
            if isinstance(screen, AppGrid):
                screen.staged = ""

    def on_leave(self, phone: Phone) -> None:
        if phone.task is not phone.state.front:
            self.unstage(phone)


class AppMenu(Menu):
    package: str

    def context(self, phone: Phone) -> dict[str, object]:
        return {**super().context(phone), "owner": all_apps()[self.package]}

    def entries(self, phone: Phone) -> Iterable[Row]:
        yield Row("App info", effect=lambda phone: phone.launch(SETTINGS, AppInfo(package=self.package)), icon="info")


class Home(AppGrid):
    is_dark = True

    def context(self, phone: Phone) -> dict[str, object]:
        stock = stock_apps(varies_brands=phone.episode.varies_brands)
        others = (app.package for app in stock if app.package not in (*DOCK, LAUNCHER))
        pinned = phone.episode.seed.shuffled("android/home", others)[:ICONS_ON_HOME]
        installed = {app.package: app for app in launchable(phone)}
        return {
            **super().context(phone),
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
        phone.open(Drawer(searching=searching, staged=self.staged))

    def on_back(self, phone: Phone) -> None:
        self.unstage(phone)


class PairMenu(Menu):
    pair: AppPair

    def entries(self, phone: Phone) -> Iterable[Row]:
        yield Row("Remove", effect=lambda phone: phone.state.app_pairs.remove(self.pair))


class Drawer(AppGrid):
    query: str = ""
    searching: bool = False

    def context(self, phone: Phone) -> dict[str, object]:
        apps = [app for app in launchable(phone) if self.query.strip().casefold() in app.label.casefold()]
        return {**super().context(phone), "apps": apps}
