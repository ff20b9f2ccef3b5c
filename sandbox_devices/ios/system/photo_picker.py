from sandbox_devices.ios import privacy
from sandbox_devices.ios.device import Ios
from sandbox_devices.ios.screen import Modal


class PhotoPicker(Modal):
    """This is the limited-library picker, which an app or Settings may show. Only Done changes the selection."""

    is_dark = True

    client: str
    chosen: list[str] = []

    @classmethod
    def editing(cls, device: Ios, client: str) -> "PhotoPicker":
        return cls(client=client, chosen=device.state.photo_selections.get(client, []))

    def title(self, device: Ios) -> str:
        return device.state.apps[self.client]

    def clear(self, device: Ios) -> None:
        self.chosen = []

    def confirm(self, device: Ios) -> None:
        privacy.select_photos(device, self.client, self.chosen)
        self.on_back(device)

    def on_back(self, device: Ios) -> None:
        device.dismiss()
        device.resume(self.bundle_id)
