from sandbox_devices.android.sdk import AskingScreen, Phone
from sandbox_devices.android.town import town_map
from sandbox_devices.town import HERE, SPOTS

_RING_SECONDS = 20
# Each device's icon, where it is and its battery. The first is this phone.
_DEVICES = {
    "This phone": ("smartphone", HERE, 84),
    "Work tablet": ("tablet", SPOTS[1], 37),
    "Earbuds": ("headphones", SPOTS[0], 12),
}


class DeviceFinder(AskingScreen):
    chosen: str = next(iter(_DEVICES))
    rings_until: float = 0

    def context(self, phone: Phone) -> dict[str, object]:
        _, spot, _ = _DEVICES[self.chosen]
        is_ringing = phone.episode.time < self.rings_until
        return {**town_map(spot), "pin": spot, "devices": _DEVICES, "is_ringing": is_ringing}

    def choose(self, phone: Phone, device: str) -> None:
        self.chosen, self.rings_until = device, 0

    def ring(self, phone: Phone, seconds: int = _RING_SECONDS) -> None:
        self.rings_until = phone.episode.time + seconds

    def on_allowed(self, phone: Phone) -> None:
        phone.toast("Locations are up to date")
