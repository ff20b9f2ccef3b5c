"""Defines the system that the Mac's apps are written against. `Mac` adds the apps to it."""

from pathlib import PurePosixPath

from device_bridge.macos.state import FileWrite, MacState
from sandbox_devices.desktop.desktop import Desktop, DesktopSession
from sandbox_devices.desktop.window import Frame


class MacSession(DesktopSession):
    is_asking_for_contacts: bool = False


class MacOS(Desktop[MacState, MacSession]):
    host = "mac"
    state_type, session_type = MacState, MacSession
    work_area = Frame(0, 25, 1280, 700)
    path_type = PurePosixPath
    command_key = "Meta"

    def on_write(self, path: str, executable: str) -> None:
        self.state.writes.append(FileWrite(at=self.episode.now, path=path, executable=executable))
