"""Draws the taskbar and the Start menu."""

from collections.abc import Iterator
from pathlib import PureWindowsPath
from typing import Any

from sandbox_devices.desktop.apps.folders import FileEntry
from sandbox_devices.desktop.desktop import FOLDERS
from sandbox_devices.desktop.pc.apps.settings import POWER, UPDATE, Settings
from sandbox_devices.desktop.pc.system import WindowsOS
from sandbox_devices.desktop.shell import Shell
from sandbox_devices.desktop.window import Item, Window
from sandbox_devices.offers import Offers
from sandbox_devices.widgets import Menu


def render(pc: WindowsOS, offers: Offers) -> str:
    return PcShell().draw(pc, offers)


class PcShell(Shell):
    switching_key = "Alt"

    def context(self, pc: WindowsOS) -> dict[str, Any]:
        return {"update_page": UPDATE, "power_page": POWER}

    def toggle_start(self, pc: WindowsOS) -> None:
        pc.session.menu = pc.session.menu or StartMenu(serial=pc.next_serial())

    def switch_to(self, pc: WindowsOS, app: type[Window]) -> None:
        """Brings an app to the front, or minimises it if it is there already."""
        if pc.active and type(pc.active) is app:
            pc.minimise(pc.active)
        else:
            pc.launch(app)

    def open_settings(self, pc: WindowsOS, page: str) -> None:
        pc.launch(Settings).page = page


class StartMenu(Menu):
    search: str = ""
    shows_power: bool = False

    def entries(self, pc: WindowsOS) -> Iterator[Item]:
        yield Item("Shut down", lambda pc: pc.shut_down(), icon="power")
        restart = "Update and restart" if pc.is_update_pending else "Restart"
        yield Item(restart, lambda pc: pc.restart(), icon="rotate-ccw")

    def context(self, pc: WindowsOS) -> dict[str, Any]:
        wanted = self.search.strip().casefold()
        files = (FileEntry.of(pc, path) for folder in FOLDERS for path in pc.files_in(folder))
        return {
            **super().context(pc),
            "apps": [(each, each.app) for each in pc.apps if wanted in each.app.name.casefold()],
            "files": [file for file in files if wanted in file.name.casefold()][:6],
            "user": PureWindowsPath(pc.state.home).name,
        }

    def open_best_match(self, pc: WindowsOS) -> None:
        match self.context(pc):
            case {"apps": [(app, _), *_]}:
                pc.launch(app)
            case {"files": [file, *_]}:
                pc.open_file(file.path)

    def toggle_power(self, pc: WindowsOS) -> None:
        pc.session.menu = self.model_copy(update={"shows_power": not self.shows_power})
