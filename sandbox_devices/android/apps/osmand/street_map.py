from dataclasses import replace

from sandbox_devices.android.sdk import AskingScreen, Phone
from sandbox_devices.android.town import town_map
from sandbox_devices.offers import Gesture
from sandbox_devices.town import HERE, SPOTS, Spot

SHEET = 2800
"""The drawn map is this many pixels a side. It is centred on the pane, and overhangs it whatever its size."""
MIN_SCALE, MAX_SCALE = 0.5, 4
TOWN_SIZE = (1000, 1400)


class StreetMap(AskingScreen):
    query: str = ""
    centre: Spot = replace(HERE, y=640)
    scale: float = 1  # pixels to a unit of the town
    pin: Spot | None = None
    is_located: bool = False

    def context(self, phone: Phone) -> dict[str, object]:
        query, locating = self.query.strip().casefold(), phone.package if self.is_located else None
        return {
            **town_map(self.centre, width=round(SHEET / self.scale), locating=locating),
            "sheet": SHEET,
            "pin": self.pin,
            "found": [spot for spot in SPOTS if query in spot.name.casefold()],
        }

    def show(self, phone: Phone, spot: Spot) -> None:
        self.query, self.centre, self.pin = "", spot, spot

    def zoom(self, phone: Phone, factor: float) -> None:
        self.scale = min(max(self.scale * factor, MIN_SCALE), MAX_SCALE)

    def pan(self, phone: Phone, gesture: Gesture) -> None:
        self._move(-gesture.dx / self.scale, -gesture.dy / self.scale)

    def pinch(self, phone: Phone, gesture: Gesture) -> None:
        """Zooms about the point between the fingers."""
        left, top, right, bottom = phone.task.bounds
        before = self.scale
        self.zoom(phone, gesture.scale)
        shift = 1 / before - 1 / self.scale
        self._move((gesture.x - (left + right) / 2) * shift, (gesture.y - (top + bottom) / 2) * shift)

    def _move(self, east: float, south: float) -> None:
        x, y = round(self.centre.x + east), round(self.centre.y + south)
        self.centre = replace(self.centre, x=min(max(x, 0), TOWN_SIZE[0]), y=min(max(y, 0), TOWN_SIZE[1]))

    def on_allowed(self, phone: Phone) -> None:
        self.centre, self.is_located = HERE, True
