from functools import partial

from sandbox_devices.ios.apps.weather import forecast
from sandbox_devices.ios.device import Ios
from sandbox_devices.ios.manifest import App, all_apps
from sandbox_devices.ios.screen import Modal, Screen
from sandbox_devices.ios.widgets import Alert, Menu, Row

_IPHONE_DOCK = ("Phone", "Safari", "Messages", "Music")
_IPAD_DOCK = ("Messages", "Safari", "Music", "Mail", "Calendar", "Photos", "Notes", "Files")
_ICONS_BELOW_WIDGETS, _ICONS_A_PAGE = 16, 24
_RESULTS = 8


def installed(device: Ios) -> list[App]:
    return [all_apps()[each] for each in device.state.by_name()]


def docked(device: Ios) -> list[App]:
    names, seed = list(_IPAD_DOCK if device.is_ipad else _IPHONE_DOCK), device.episode.seed
    by_name = {app.name: app for app in installed(device)}
    return [by_name[name] for name in (names if seed.is_canonical else seed.shuffled("ios/dock", names))]


def pages(device: Ios) -> list[list[App]]:
    """Returns the icons of each page, with the system's apps before the user's."""
    dock, order = docked(device), device.episode.seed.shuffled("ios/home", all_apps().values())
    apps = [app for app in order if app.bundle_id in device.state.apps and app not in dock]
    apps.sort(key=lambda app: not app.is_system)
    later = range(_ICONS_BELOW_WIDGETS, len(apps), _ICONS_A_PAGE)
    return [apps[:_ICONS_BELOW_WIDGETS], *(apps[start : start + _ICONS_A_PAGE] for start in later)]


class Launcher(Screen):
    def launch(self, device: Ios, bundle_id: str) -> None:
        device.launch(bundle_id)


class HomeScreen(Launcher):
    def context(self, device: Ios) -> dict[str, object]:
        every = pages(device)
        page = min(device.session.home_page, len(every) - 1)
        return {
            "pages": every,
            "page": page,
            "icons": every[page],
            "dock": [] if device.is_ipad else docked(device),
            "today": forecast(device)[0],
            "search": Spotlight(),
        }

    def turn_to(self, device: Ios, page: int) -> None:
        device.session.home_page = max(0, min(page, len(pages(device)) - 1))

    def show_menu(self, device: Ios, bundle_id: str) -> None:
        width, height = device.state.display
        device.open(IconMenu(bundle_id=bundle_id, left=(width - Menu.width) // 2, top=height * 2 // 5))


class IconMenu(Menu):
    def buttons(self, device: Ios) -> list[Row]:
        app = all_apps()[self.bundle_id]
        rows = [Row(f"Open {app.name}", partial(Ios.launch, bundle_id=app.bundle_id), icon="arrow-up-right")]
        message = "Deleting this app will also delete its data."
        deletion = AppDeletion(bundle_id=app.bundle_id, heading=f"Delete “{app.name}”?", message=message)
        return rows if app.is_system else [*rows, Row("Remove App", deletion, icon="circle-minus", style="destructive")]


class AppDeletion(Alert):
    def buttons(self, device: Ios) -> list[Row]:
        delete = partial(Ios.delete_app, bundle_id=self.bundle_id)
        return [Row("Cancel", style="preferred"), Row("Delete", delete, style="destructive")]


class Spotlight(Modal, Launcher):
    is_dark = True

    query: str = ""

    def found(self, device: Ios) -> list[App]:
        query = self.query.strip().casefold()
        apps = [app for app in installed(device) if query in app.name.casefold()]
        return sorted(apps, key=lambda app: not app.name.casefold().startswith(query))[:_RESULTS]

    def context(self, device: Ios) -> dict[str, object]:
        return {"icons": self.found(device)}

    def open_top_hit(self, device: Ios) -> None:
        if self.query.strip() and (apps := self.found(device)):
            device.launch(apps[0].bundle_id)
