from interruptions.occurrence import Occurrence
from sandbox_devices.desktop.mac.kinds.notification import Notification
from sandbox_devices.desktop.mac.system import MacOS


class LowBattery(Notification, name="mac-battery"):
    label = "Low battery"
    choices = good_outcomes = ("closed",)
    hint = "A warning about the battery may cover a corner of the screen."
    may_stay_open = True

    def on_arrival(self, mac: MacOS, interruption: Occurrence) -> None:
        mac.session.battery = 10
