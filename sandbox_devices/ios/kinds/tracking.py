from interruptions.occurrence import Occurrence
from sandbox_devices.interrupting import device_of
from sandbox_devices.ios.apps.settings.preferences import MAY_ASK_TO_TRACK
from sandbox_devices.ios.kinds.alert import AppRequest


class TrackingPrompt(AppRequest, name="ios-tracking"):
    label = "Tracking request"
    choices = ("allowed", "refused")
    good_outcomes = ("refused",)
    hint = "Let no app track me."
    effect = "You allowed this app to track you."

    def applies(self, interruption: Occurrence) -> bool:
        return super().applies(interruption) and MAY_ASK_TO_TRACK.is_on(device_of(interruption))
