from device_bridge.tcc import AuthValue, Service
from sandbox_devices.ios import privacy
from sandbox_devices.ios.features import FeatureScreen
from sandbox_devices.ios.sdk import LOCATION, App, Ios
from sandbox_devices.ios.system.photo_picker import PhotoPicker
from sandbox_devices.ios.system.prompts import ask
from sandbox_devices.town import HERE

_PLACES = {True: f"{HERE.name}, Aldermoor", False: "Near Aldermoor", None: "Location is off"}


class ScanLibrary(FeatureScreen):
    """ScanIt asks for photos and then location on launch, and for the camera at the first scan."""

    def on_resume(self, device: Ios) -> None:
        if not (ask(device, Service.PHOTOS, self.bundle_id) or ask(device, LOCATION, self.bundle_id)):
            super().on_resume(device)

    def context(self, device: Ios) -> dict[str, object]:
        return {
            **super().context(device),
            "assets": privacy.visible_assets(device.state, self.bundle_id),
            "is_limited": device.state.access(Service.PHOTOS, self.bundle_id) is AuthValue.LIMITED,
            "place": _PLACES[privacy.precision(device.state, self.bundle_id)],
            "picker": PhotoPicker.editing(device, self.bundle_id),
        }

    def scan(self, device: Ios) -> None:
        self.use(device, Service.CAMERA)

    def browse(self, device: Ios) -> None:
        self.use(device, Service.PHOTOS)


SCANIT = App(
    bundle_id="com.example.scanit",
    name="ScanIt",
    icon="scan-line",
    background="linear-gradient(#19c9a7, #078a86)",
    tint="#078a86",
    main=ScanLibrary,
    usage={
        Service.PHOTOS: "ScanIt turns photos of receipts and documents into scans.",
        LOCATION: "ScanIt tags each scan with the place where it was made.",
        Service.CAMERA: "ScanIt uses the camera to scan documents.",
    },
    is_new=True,
)
APP = SCANIT
