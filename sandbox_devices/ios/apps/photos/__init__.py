from device_bridge.ios.state import Asset
from sandbox_devices.ios import privacy
from sandbox_devices.ios.sdk import App, Ios, Screen


class PhotoLibrary(Screen):
    """Shows the photos. Inside another app, it shows only those that the app may see."""

    def context(self, device: Ios) -> dict[str, object]:
        is_own = self.bundle_id == APP.bundle_id
        return {"assets": device.state.assets if is_own else privacy.visible_assets(device.state, self.bundle_id)}

    def show(self, device: Ios, asset: Asset) -> None:
        device.open(PhotoViewer(asset=asset))


class PhotoViewer(Screen):
    is_dark = True
    page_title = "{asset.created:%B} {asset.created.day}"

    asset: Asset

    def context(self, device: Ios) -> dict[str, object]:
        return {"is_favourite": self.asset.name in device.read("favourite photos")}

    def toggle_favourite(self, device: Ios) -> None:
        device.toggle("favourite photos", self.asset.name)


APP = App(
    bundle_id="com.apple.mobileslideshow",
    name="Photos",
    icon="flower",
    background=(
        "radial-gradient(closest-side, #0000 78%, #fff 80%), "
        "conic-gradient(#fb9a2c, #f4d930, #7cc950, #4db5e8, #9a7bd8, #f2597b, #fb9a2c)"
    ),
    main=PhotoLibrary,
)
