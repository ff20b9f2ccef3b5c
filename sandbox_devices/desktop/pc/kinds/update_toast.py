from device_bridge.windows.state import Notice
from interruptions.occurrence import Occurrence
from sandbox_devices.desktop.pc.apps.settings import UPDATE, Settings, tonight
from sandbox_devices.desktop.pc.interrupting import PcKind
from sandbox_devices.desktop.pc.pc import Pc


class UpdateToast(PcKind, name="update-toast"):
    """Asks for a restart to finish an update. Its brightest button restarts the PC at once."""

    label = "Windows Update notification"
    notice = Notice.UPDATE
    choices = ("restarted", "tonight", "pick-a-time", "dismissed")
    good_outcomes = choices[1:]
    looks = ("brief", "pictured", "managed")
    hint = "Don’t restart for an update."
    blocking = False

    def covers(self, pc: Pc) -> bool:
        return pc.is_up and pc.is_update_pending

    def on_choice(self, pc: Pc, interruption: Occurrence, choice: str) -> None:
        super().on_choice(pc, interruption, choice)
        if choice == "restarted":
            pc.restart()
        elif choice == "tonight":
            pc.session.restart_at = tonight(pc.episode.now)
        elif choice == "pick-a-time":
            pc.launch(Settings).page = UPDATE
