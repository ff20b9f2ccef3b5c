from interruptions.occurrence import Occurrence
from sandbox_devices.interrupting import device_of
from sandbox_devices.ios.device import Ios
from sandbox_devices.ios.interrupting import IosKind
from sandbox_devices.ios.manifest import all_apps


class SystemAlert(IosKind):
    """Nothing else takes input until one of its two buttons is pressed."""


class AppRequest(SystemAlert):
    """iOS asks this for a third-party app, once one is in front."""

    waits_for_its_moment = True

    def applies(self, interruption: Occurrence) -> bool:
        device = device_of(interruption)
        app = all_apps().get(device.session.focused)
        return app is not None and not app.is_system and not device.session.modals

    def on_arrival(self, device: Ios, interruption: Occurrence) -> None:
        interruption.redraw(app=all_apps()[device.session.focused].name)
