from collections.abc import Sequence
from typing import ClassVar

from device_bridge.windows.state import Notice
from interruptions.occurrence import Occurrence
from sandbox_devices.desktop.interrupting import DesktopKind
from sandbox_devices.desktop.pc.pc import Pc


class PcKind(DesktopKind):
    """It stays until it is answered, and the PC's state records how."""

    platform = "windows"
    hosts: ClassVar[Sequence[str]] = (Pc.host,)
    notice: ClassVar[Notice]
    site: str | None = Pc.host

    def on_arrival(self, pc: Pc, interruption: Occurrence) -> None:
        pc.state.notices[self.notice] = ""

    def on_choice(self, pc: Pc, interruption: Occurrence, choice: str) -> None:
        interruption.resolve(choice)
        pc.state.notices[self.notice] = choice
