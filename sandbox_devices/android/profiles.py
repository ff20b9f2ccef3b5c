"""Defines the sizes of a phone and a tablet, in dp, and the limits that Android derives from them."""

from dataclasses import dataclass

from device_bridge.android.windows import Bounds

STATUS_BAR = 32
NAVIGATION_BAR = 48
DIVIDER = 10
PIP_MARGIN = 16
PIP_ASPECT = 16 / 9
PIP_MIN_HEIGHT = 108


@dataclass(frozen=True)
class Profile:
    width: int
    height: int

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def full_screen(self) -> Bounds:
        return Bounds(0, 0, self.width, self.height)

    @property
    def is_landscape(self) -> bool:
        return self.width > self.height

    @property
    def length(self) -> int:
        """Returns the length of the longer side, which a split divides."""
        return max(self.size)

    @property
    def stops(self) -> tuple[int, int, int]:
        """Returns where the first pane may end. In portrait, an outer stop leaves room for a 16:9 video."""
        first = self.length // 3 if self.is_landscape else NAVIGATION_BAR + self.width * 9 // 16
        return first, (self.length - DIVIDER) // 2, self.length - first - DIVIDER

    def panes(self, stop: int) -> tuple[Bounds, Bounds]:
        end = self.stops[stop]
        if self.is_landscape:
            return Bounds(0, 0, end, self.height), Bounds(end + DIVIDER, 0, self.width, self.height)
        return Bounds(0, 0, self.width, end), Bounds(0, end + DIVIDER, self.width, self.height)

    def stop_of(self, first_pane: Bounds) -> int:
        return self.stops.index(first_pane.right if self.is_landscape else first_pane.bottom)

    def extent(self, pane: Bounds) -> int:
        """Returns how much of a pane's length the system bars leave."""
        if self.is_landscape:
            return pane.width
        return min(pane.bottom, self.height - NAVIGATION_BAR) - max(pane.top, STATUS_BAR)

    @property
    def pip_area(self) -> Bounds:
        bottom = self.height - NAVIGATION_BAR - PIP_MARGIN
        return Bounds(PIP_MARGIN, STATUS_BAR + PIP_MARGIN, self.width - PIP_MARGIN, bottom)

    @property
    def widest_pip(self) -> int:
        return min(self.size) - 2 * PIP_MARGIN

    @property
    def default_pip(self) -> int:
        return round(self.widest_pip * 0.6)

    @property
    def narrowest_pip(self) -> int:
        return max(self.widest_pip // 2, round(PIP_MIN_HEIGHT * PIP_ASPECT))


PHONE = Profile(412, 916)
TABLET = Profile(1280, 800)
