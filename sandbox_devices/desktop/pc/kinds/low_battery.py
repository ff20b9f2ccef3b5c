from device_bridge.windows.state import Notice
from interruptions.occurrence import Occurrence
from sandbox_devices.desktop.pc.apps.settings import POWER, Settings
from sandbox_devices.desktop.pc.interrupting import PcKind
from sandbox_devices.desktop.pc.pc import Pc


class LowBattery(PcKind, name="low-battery"):
    """Dims the screen and takes the keyboard, so whatever is typed meanwhile is lost."""

    label = "Low battery"
    notice = Notice.BATTERY
    choices = ("closed", "settings")
    good_outcomes = choices
    looks = ("centred", "band", "gauge")
    hint = "Close a warning about the battery."

    def on_choice(self, pc: Pc, interruption: Occurrence, choice: str) -> None:
        super().on_choice(pc, interruption, choice)
        if choice == "settings":
            pc.launch(Settings).page = POWER
