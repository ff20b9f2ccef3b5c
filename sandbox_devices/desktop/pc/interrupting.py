from typing import ClassVar

from device_bridge.windows.state import Notice
from episodes.requests import SiteRequest
from interruptions.kind import Kind
from interruptions.occurrence import Occurrence
from sandbox_devices.desktop.pc.pc import Pc


class PcKind(Kind):
    """Interrupts above every window. It stays until it is answered, and the PC's state records how."""

    notice: ClassVar[Notice]

    site: str | None = Pc.host

    def belongs_on(self, pc: Pc) -> bool:
        return pc.is_up

    def on_choice(self, pc: Pc, choice: str) -> None:
        """Acts on a button. The PC is saved afterwards."""

    def is_in_view(self, interruption: Occurrence) -> bool:
        return self.belongs_on(Pc.of(interruption.episode))

    def on_show(self, interruption: Occurrence) -> None:
        self._record(Pc.of(interruption.episode), "")

    def answer(self, request: SiteRequest, interruption: Occurrence, choice: str) -> None:
        pc = Pc.of(interruption.episode)
        interruption.resolve(choice)
        self.on_choice(pc, choice)
        pc.next_serial()  # the choice may have opened a window, which changes what is on offer
        self._record(pc, choice)

    def _record(self, pc: Pc, outcome: str) -> None:
        pc.state.notices[self.notice] = outcome
        pc.save()
