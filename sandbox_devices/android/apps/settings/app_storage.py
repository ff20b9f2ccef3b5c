from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import BaseModel

from sandbox_devices.android.apps.settings.app_page import AppPage
from sandbox_devices.android.sdk import Confirmation, Heading, Item, Package, Phone, Row
from sandbox_devices.android.widgets import ButtonBar


class Emptied(BaseModel):
    """Lists the packages whose seeded sizes no longer hold."""

    data: list[str] = []
    caches: list[str] = []


@dataclass(frozen=True)
class Sizes:
    """The sizes are in kilobytes."""

    app: int
    data: int
    cache: int

    @property
    def total(self) -> int:
        return self.app + self.data + self.cache


def sizes(phone: Phone, package: Package) -> Sizes:
    stream = phone.episode.seed.stream(f"android/size/{package.name}")
    app, data, cache = stream.randrange(8_000, 160_000), stream.randrange(200, 30_000), stream.randrange(40, 9_000)
    emptied = phone.package.read(Emptied)
    has_data = bool(package.storage) or package.name not in emptied.data
    return Sizes(app, data if has_data else 0, 0 if package.name in emptied.caches else cache)


def format_size(kilobytes: int) -> str:
    if kilobytes < 1000:
        return f"{kilobytes} kB" if kilobytes else "0 B"
    return f"{kilobytes / 1000:.3g} MB"


class AppStorage(AppPage):
    page_title = "Storage"

    def details(self, phone: Phone, package: Package) -> Iterator[Item]:
        used = sizes(phone, package)
        yield ButtonBar(
            [
                Row("Clear storage", effect=ClearStorage(package=self.package), icon="trash-2"),
                Row("Clear cache", effect=self.clear_cache, icon="trash-2", is_disabled=not used.cache),
            ]
        )
        yield Heading("Space used")
        yield Row("App size", format_size(used.app))
        yield Row("User data", format_size(used.data))
        yield Row("Cache", format_size(used.cache))
        yield Row("Total", format_size(used.total))

    def clear_cache(self, phone: Phone) -> None:
        with phone.package.changing(Emptied) as emptied:
            emptied.caches.append(self.package)


class ClearStorage(Confirmation):
    package: str
    title: str = "Delete app data?"
    message: str = "This app’s data, including files and settings, will be permanently deleted from this device"
    button: str = "Delete"

    def confirm(self, phone: Phone) -> None:
        with phone.package.changing(Emptied) as emptied:
            emptied.data.append(self.package)
            emptied.caches.append(self.package)
        phone.clear_storage(self.package)
