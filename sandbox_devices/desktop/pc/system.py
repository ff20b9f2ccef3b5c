"""Defines the system that the PC's apps are written against. `Pc` adds the apps to it."""

from datetime import datetime
from pathlib import PureWindowsPath

from device_bridge.windows.state import PowerEventId, ProcessCreated, SystemEvent, WindowsState
from sandbox_devices.desktop.desktop import Desktop, DesktopSession
from sandbox_devices.desktop.window import Frame, Window


class PcSession(DesktopSession):
    restart_at: datetime | None = None
    are_updates_off: bool = False


class WindowsOS(Desktop[WindowsState, PcSession]):
    host = "windows"
    state_type, session_type = WindowsState, PcSession
    work_area = Frame(0, 0, 1280, 752)
    path_type = PureWindowsPath
    command_key = "Control"

    @property
    def is_update_pending(self) -> bool:
        """Tells whether an update is waiting for a restart. Shutting down does not finish it."""
        return self.state.boot_time < self.episode.seed.start and not self.session.are_updates_off

    def on_launch(self, window: Window) -> None:
        self.start_process(window.app.executable, f'"{window.app.executable}"')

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
        """Starts up without resetting the uptime, since Fast Startup resumes the kernel."""
        boot_time = self.state.boot_time
        super().power_on()
        self.state.boot_time = boot_time

    def catch_up(self) -> None:
        if self.session.restart_at and self.session.restart_at <= self.episode.now:
            self.reboot(self.session.restart_at)
        super().catch_up()

    def _record(self, at: datetime, *ids: PowerEventId) -> None:
        self.state.system_events += [SystemEvent(id=each, at=at) for each in ids]
