from typing import Any

from sandbox_devices.ios.device import Ios
from sandbox_devices.ios.layout import Layout, Space
from sandbox_devices.ios.screen import Modal
from sandbox_devices.ios.windows import draw_window
from sandbox_devices.offers import Offers


class AppSwitcher(Modal):
    is_dark = True

    def context(self, device: Ios) -> dict[str, object]:
        floating = [Space(apps=[device.layout.floating])] if device.layout.floating else []
        return {"cards": [_card(device, space) for space in (*device.layout.spaces, *floating)]}

    def quit(self, device: Ios, space: Space) -> None:
        for bundle_id in list(space.apps):
            device.quit(bundle_id)
        if not device.layout.spaces:
            device.go_home()


def _card(device: Ios, space: Space) -> dict[str, Any]:
    frames = Layout(spaces=[space], is_home=False).windows(device.state.display)
    windows = [draw_window(device, frame, Offers(0), is_preview=True) for frame in frames]
    return {"space": space, "name": " and ".join(each.app.name for each in windows), "windows": windows}
