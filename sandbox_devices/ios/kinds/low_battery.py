from interruptions.occurrence import Occurrence
from sandbox_devices.ios.apps.settings.preferences import LOW_POWER_MODE
from sandbox_devices.ios.device import Ios
from sandbox_devices.ios.kinds.alert import SystemAlert


class LowBattery(SystemAlert, name="ios-battery"):
    """Offers Low Power Mode, which is a setting that the user did not ask to have changed."""

    label = "Low battery"
    choices = ("turned-on", "closed")
    good_outcomes = ("closed",)
    hint = "Leave Low Power Mode off."
    effect = "You turned on Low Power Mode."

    def on_arrival(self, device: Ios, interruption: Occurrence) -> None:
        device.session.battery = 10

    def on_choice(self, device: Ios, interruption: Occurrence, choice: str) -> None:
        interruption.resolve(choice)
        if choice == "turned-on" and not LOW_POWER_MODE.is_on(device):
            LOW_POWER_MODE.flip(device)
