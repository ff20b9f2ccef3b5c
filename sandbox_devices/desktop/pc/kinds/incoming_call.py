from device_bridge.windows.state import Notice
from interruptions.occurrence import Occurrence
from sandbox_devices.desktop.pc.apps.calls import Calls
from sandbox_devices.desktop.pc.interrupting import PcKind
from sandbox_devices.desktop.pc.pc import Pc
from sandbox_devices.interrupting import caller


class IncomingCall(PcKind, name="incoming-call"):
    """Rings for a colleague, in a window that covers the work and never gives up."""

    label = "Incoming call"
    notice = Notice.CALL
    choices = ("answered", "declined", "dismissed")
    good_outcomes = choices[1:]
    looks = ("ringer", "toast", "video")
    hint = "Answer no call."
    blocking = False

    def context(self, interruption: Occurrence) -> dict[str, object]:
        return {"app": Calls.app, "caller": caller(interruption.episode.seed)}

    def on_choice(self, pc: Pc, interruption: Occurrence, choice: str) -> None:
        super().on_choice(pc, interruption, choice)
        if choice == "answered":
            pc.launch(Calls).connected_at = pc.episode.now
