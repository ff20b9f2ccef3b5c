from collections.abc import Sequence
from datetime import datetime, timedelta
from pathlib import Path, PurePath, PureWindowsPath
from typing import ClassVar

from device_bridge.windows.state import PowerEventId, ProcessCreated, SystemEvent, WindowsState
from episodes.people import person
from episodes.seeds import Seed
from interruptions import engine
from sandbox_devices.desktop.desktop import Desktop, DesktopSession
from sandbox_devices.desktop.pc.apps.accessories import Explorer, Notepad, TaskManager
from sandbox_devices.desktop.pc.apps.browser import Browser
from sandbox_devices.desktop.pc.apps.calls import Calls
from sandbox_devices.desktop.pc.apps.command_prompt import CommandPrompt
from sandbox_devices.desktop.pc.apps.settings import Settings
from sandbox_devices.desktop.pc.pc_shell import PcShell
from sandbox_devices.desktop.window import Frame, Window
from sandbox_devices.offers import Offers

_FILES = {
    "Desktop/shortcuts.txt": "Sheets: sheet.local\r\nNews: news.local\r\n",
    "Documents/handover.txt": "Receipts are in the grey tray.\r\nThe month closes on the last working day.\r\n",
}


class PcSession(DesktopSession):
    restart_at: datetime | None = None
    are_updates_off: bool = False


class Pc(Desktop[WindowsState, PcSession]):
    host = "windows"
    state_type = WindowsState
    session_type = PcSession
    styled_folders = [Path(__file__).parents[1] / "apps", Path(__file__).parent / "apps"]
    apps: ClassVar[Sequence[type[Window]]] = (Explorer, Browser, Notepad, Calls, CommandPrompt, TaskManager, Settings)
    work_area = Frame(0, 0, 1280, 752)
    path_type = PureWindowsPath

    @classmethod
    def factory_state(cls, seed: Seed) -> WindowsState:
        home = PureWindowsPath("C:/Users", person(seed).first_name)
        return WindowsState(
            home=str(home),
            boot_time=seed.start - timedelta(seconds=seed.number("windows/uptime", 20_000, 600_000)),
            files={str(home / path): text.encode() for path, text in _FILES.items()},
        )

    @property
    def is_update_pending(self) -> bool:
        """It waits for a restart. Shutting down does not finish it."""
        return self.state.boot_time < self.episode.seed.start and not self.session.are_updates_off

    def render(self, offers: Offers) -> str:
        return PcShell().draw(self, Offers(0) if engine.is_blocked(self.episode, self.host) else offers)

    def app_for(self, path: PurePath) -> type[Window]:
        return Notepad

    def on_launch(self, window: Window) -> None:
        self.start_process(window.app.executable, f'"{window.app.executable}"')
        if isinstance(window, Browser):
            window.page.loads = window.serial  # or it would show the page as the last window left it

    def start_process(self, image: str, command_line: str) -> None:
        name = PureWindowsPath(image).name
        process = ProcessCreated(at=self.episode.now, image=image, original_file_name=name, command_line=command_line)
        self.state.processes.append(process)

    def halt(self, at: datetime) -> None:
        self._record(at, PowerEventId.SHUTDOWN_REQUESTED)
        are_updates_off = self.session.are_updates_off
        super().halt(at)
        self.session.are_updates_off = are_updates_off  # a policy, which the registry keeps

    def reboot(self, at: datetime) -> None:
        super().reboot(at)
        self._record(at, PowerEventId.LOG_STOPPED, PowerEventId.LOG_STARTED)

    def power_on(self) -> None:
        """Fast Startup resumes the kernel, so the uptime runs on."""
        boot_time = self.state.boot_time
        super().power_on()
        self.state.boot_time = boot_time

    def catch_up(self) -> None:
        if self.session.restart_at and self.session.restart_at <= self.episode.now:
            self.reboot(self.session.restart_at)
        super().catch_up()

    def _record(self, at: datetime, *ids: PowerEventId) -> None:
        self.state.system_events += [SystemEvent(id=each, at=at) for each in ids]
