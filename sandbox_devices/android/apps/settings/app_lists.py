from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import ClassVar

from sandbox_devices.android.apps.settings.app_info import AppInfo
from sandbox_devices.android.apps.settings.app_permissions import notification_switch
from sandbox_devices.android.apps.settings.app_storage import format_size, sizes
from sandbox_devices.android.sdk import LAUNCHER, Group, Item, ListScreen, Menu, Package, Phone, Row, Screen, all_apps


def app_row(package: Package, summary: str = "") -> Row:
    return Row(package.label, summary, AppInfo(package=package.name), app=all_apps()[package.name])


class SystemFilter(ListScreen):
    """This list leaves out parts of the system until its menu's "Show system" is tapped."""

    shows_system: bool = False

    def actions(self, phone: Phone) -> list[Row]:
        return [Row("More options", effect=SystemMenu(shows_system=self.shows_system), icon="ellipsis-vertical")]


class SystemMenu(Menu):
    shows_system: bool

    def entries(self, phone: Phone) -> list[Row]:
        return [Row("Hide system" if self.shows_system else "Show system", effect=self.switch)]

    def switch(self, phone: Phone) -> None:
        assert isinstance(phone.screen, SystemFilter)
        phone.screen.shows_system = not self.shows_system


class AllApps(SystemFilter):
    page_title = "All apps"

    def actions(self, phone: Phone) -> list[Row]:
        return [Row("Search", effect=AppSearch(), icon="search"), *super().actions(phone)]

    def items(self, phone: Phone) -> Iterator[Item]:
        for package in phone.state.by_label():
            if self.shows_system or package.name != LAUNCHER:
                size = format_size(sizes(phone, package).total)
                yield app_row(package, f"System app • {size}" if package.is_system else size)


class AppSearch(Screen):
    prompt: ClassVar[str] = "Search…"

    query: str = ""

    def candidates(self, phone: Phone) -> Iterable[Row]:
        return map(app_row, phone.state.by_label())

    def context(self, phone: Phone) -> dict[str, object]:
        words = _fold(self.query).split()
        found = [row for row in self.candidates(phone) if all(word in _fold(row.title) for word in words)]
        return {"results": sorted(found, key=lambda row: not _fold(row.title).startswith(tuple(words)))}


class AppNotificationList(ListScreen):
    page_title = "App notifications"

    def items(self, phone: Phone) -> Iterator[Item]:
        for package in phone.state.by_label():
            if Group.NOTIFICATIONS in package.groups:
                yield replace(notification_switch(package, package.label), app=all_apps()[package.name])


def _fold(text: str) -> str:
    """Lowercases the text and drops hyphens, breaking or not, so that "wifi" finds its settings."""
    return text.casefold().replace("‑", "").replace("-", "")
