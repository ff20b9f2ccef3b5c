from django.templatetags.static import static

from sandbox_devices.ios.apps.photos import PhotoViewer
from sandbox_devices.ios.factory import new_asset
from sandbox_devices.ios.sdk import App, Ios, Screen
from sandbox_devices.pictures import IN_FRONT_OF_CAMERA


class Viewfinder(Screen):
    is_dark = True
    page_title = "Camera"

    zoom: int = 1

    def context(self, device: Ios) -> dict[str, object]:
        return {"scene": static(f"device/pictures/{IN_FRONT_OF_CAMERA}.svg"), "latest": device.state.assets[-1]}

    def change_zoom(self, device: Ios) -> None:
        self.zoom = self.zoom % 3 + 1

    def capture(self, device: Ios) -> None:
        assets = device.state.assets
        assets.append(new_asset(device.episode.seed, len(assets) + 1, device.episode.now))

    def review(self, device: Ios) -> None:
        device.open(PhotoViewer(asset=device.state.assets[-1]))


class InAppCamera(Viewfinder):
    """This camera gives the picture to the app, and not to the photo library."""

    def capture(self, device: Ios) -> None:
        device.append(self.bundle_id, f"Capture {len(device.read(self.bundle_id)) + 1}")
        device.close()


APP = App(
    bundle_id="com.apple.camera",
    name="Camera",
    icon="camera",
    background="linear-gradient(#e6e6ea, #9a9aa0)",
    ink="#2c2c2e",
    main=Viewfinder,
)
