from collections.abc import Iterator
from dataclasses import replace

from sandbox_devices.android.apps.settings.app_lists import AppSearch, app_row
from sandbox_devices.android.apps.settings.contents import HOME, PAGES
from sandbox_devices.android.apps.settings.entries import Choice, Link, Toggle
from sandbox_devices.android.apps.settings.pages import Page, link_row, with_battery
from sandbox_devices.android.apps.settings.permission_manager import PermissionApps
from sandbox_devices.android.apps.settings.special_access import special_access_rows
from sandbox_devices.android.sdk import Phone, Row, Screen
from sandbox_devices.android.system.permission_dialog import ICONS


class SettingsHome(Screen):
    def context(self, phone: Phone) -> dict[str, object]:
        sections = [[with_battery(link_row(link), phone) for link in section] for section in HOME]
        return {"sections": sections, "search": SettingsSearch()}


class SettingsSearch(AppSearch):
    prompt = "Search settings"

    def candidates(self, phone: Phone) -> Iterator[Row]:
        if not self.query.strip():
            return
        yield from (app_row(package, "App info") for package in phone.state.by_label())
        yield from (replace(link_row(link), summary="") for section in HOME for link in section)
        for name, entries in PAGES.items():
            for entry in entries:
                if isinstance(entry, Link):
                    yield replace(link_row(entry), summary=name, icon="settings")
                elif isinstance(entry, Toggle | Choice):
                    yield Row(entry.title, name, Page(name=name), icon="settings")
        yield from (replace(row, summary="Special app access", icon="settings") for row in special_access_rows())
        for group, icon in ICONS.items():
            yield Row(f"{group} permission", "Permission manager", PermissionApps(group=group), icon=icon)
