from device_bridge.android.groups import FINE, Group
from device_bridge.android.packages import Package
from sandbox_devices import town


def town_map(centre: town.Spot, *, width: int = 440, locating: Package | None = None) -> dict[str, object]:
    """Returns the map's context. The phone is marked as exactly as the app `locating` is allowed to know."""
    is_precise = locating.is_granted(FINE) if locating and locating.holds(Group.LOCATION) else None
    return town.town_map(centre, width=width, is_precise=is_precise)
