from collections.abc import Iterable, Iterator

from sandbox_devices.android.sdk import Item, ListScreen, Note, Package, Phone, all_apps
from sandbox_devices.android.widgets import AppHeader


class AppPage(ListScreen):
    """This page is about one app, which may be uninstalled while the page is on the back stack."""

    package: str

    def details(self, phone: Phone, package: Package) -> Iterable[Item]:
        raise NotImplementedError

    def items(self, phone: Phone) -> Iterator[Item]:
        if package := phone.state.packages.get(self.package):
            yield AppHeader(all_apps()[self.package])
            yield from self.details(phone, package)
        else:
            yield Note("The app wasn’t found in the list of installed apps.")
