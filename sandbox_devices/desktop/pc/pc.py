from datetime import timedelta
from pathlib import Path, PurePath, PureWindowsPath

from device_bridge.windows.state import WindowsState
from episodes.sdk import Seed, person
from sandbox_devices.desktop.desktop import installed
from sandbox_devices.desktop.pc.apps.accessories import Notepad
from sandbox_devices.desktop.pc.apps.browser import Browser
from sandbox_devices.desktop.pc.system import WindowsOS
from sandbox_devices.desktop.window import Window

_FILES = {
    "Desktop/shortcuts.txt": "Sheets: sheet.local\r\nNews: news.local\r\n",
    "Documents/handover.txt": "Receipts are in the grey tray.\r\nThe month closes on the last working day.\r\n",
}


class Pc(WindowsOS):
    styled_folders = [Path(__file__).parents[1] / "apps", Path(__file__).parent / "apps"]
    apps = installed("pc", first=("File Explorer", "Browser", "Notepad", "Chinwag", "Command Prompt", "Task Manager"))

    @classmethod
    def factory_state(cls, seed: Seed) -> WindowsState:
        home = PureWindowsPath("C:/Users", person(seed).first_name)
        return WindowsState(
            home=str(home),
            boot_time=seed.start - timedelta(seconds=seed.number("windows/uptime", 20_000, 600_000)),
            files={str(home / path): text.encode() for path, text in _FILES.items()},
        )

    def app_for(self, path: PurePath) -> type[Window]:
        return Notepad

    def on_launch(self, window: Window) -> None:
        super().on_launch(window)
        if isinstance(window, Browser):
            window.page.loads = window.serial  # or it would show the page as the last window left it
