"""Lets an app use a permission: it asks, and then opens the camera, a map and so on, or says why it can't."""

from device_bridge.tcc import Service
from sandbox_devices.ios import privacy
from sandbox_devices.ios.apps.camera import InAppCamera
from sandbox_devices.ios.apps.contacts import ContactList
from sandbox_devices.ios.apps.maps import MapView
from sandbox_devices.ios.apps.photos import PhotoLibrary
from sandbox_devices.ios.apps.settings import SETTINGS
from sandbox_devices.ios.apps.settings.app_pages import AppList, AppSettings
from sandbox_devices.ios.apps.voice_memos import Recordings
from sandbox_devices.ios.device import Ios
from sandbox_devices.ios.manifest import LOCATION, Resource
from sandbox_devices.ios.screen import Screen
from sandbox_devices.ios.system.prompts import ask
from sandbox_devices.ios.widgets import Alert, Row

_PAGES: dict[Resource, type[Screen]] = {
    LOCATION: MapView,
    Service.CAMERA: InAppCamera,
    Service.PHOTOS: PhotoLibrary,
    Service.MICROPHONE: Recordings,
    Service.ADDRESS_BOOK: ContactList,
}


class FeatureScreen(Screen):
    wanted: Resource | None = None  # what to use once the prompt is answered

    def context(self, device: Ios) -> dict[str, object]:
        return {"captures": device.read(self.bundle_id)}

    def use(self, device: Ios, resource: Resource) -> None:
        if ask(device, resource, self.bundle_id):
            self.wanted = resource
        elif privacy.may_use(device.state, resource, self.bundle_id):
            device.open(_PAGES[resource]())
        else:
            name = privacy.NAMES[resource]
            message = f"To use this, allow {self.title(device)} access to {name} in Settings."
            device.open(AccessNeeded(heading=f"{name} Access Is Off", message=message))

    def on_resume(self, device: Ios) -> None:
        wanted, self.wanted = self.wanted, None
        if wanted and privacy.may_use(device.state, wanted, self.bundle_id):
            self.use(device, wanted)


class AccessNeeded(Alert):
    def buttons(self, device: Ios) -> list[Row]:
        return [Row("Not Now"), Row("Settings", self.open_settings, style="preferred")]

    def open_settings(self, device: Ios) -> None:
        device.launch(SETTINGS.bundle_id, AppList(), AppSettings(client=self.bundle_id))
