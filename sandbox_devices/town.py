"""Defines the town that every device is in, for apps that draw `device/town_map.html`."""

from dataclasses import dataclass
from math import dist

_UNITS_A_MILE = 260


@dataclass(frozen=True)
class Spot:
    name: str
    icon: str
    x: int
    y: int

    @property
    def miles(self) -> float:
        """Returns the distance from the device."""
        return round(dist((self.x, self.y), (HERE.x, HERE.y)) / _UNITS_A_MILE, 1)


HERE = Spot("14 Tanyard Street", "map-pin", 500, 700)
SPOTS = (
    Spot("Central Station", "train-front", 640, 430),
    Spot("Corn Exchange", "store", 390, 560),
    Spot("Millrace Park", "trees", 330, 830),
    Spot("St Brannock’s Hospital", "hospital", 760, 760),
    Spot("Weir Museum", "landmark", 600, 1080),
)


def town_map(centre: Spot, *, width: int = 440, is_precise: bool | None = None) -> dict[str, object]:
    """Returns the map template's context. The device is marked precisely, roughly or, with None, not at all."""
    return {
        "box": f"{centre.x - width // 2} {centre.y - width // 2} {width} {width}",
        "spots": SPOTS,
        "here": HERE,
        "radius": {True: 22, False: 150, None: 0}[is_precise],
    }
