"""Says where a dragged app lands. The drop and its preview both take the first zone that holds the finger."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import inf

from device_bridge.ios.windows import Side, Size, slide_over
from sandbox_devices.ios.layout import DIVIDER, Layout
from sandbox_devices.offers import Gesture

EDGE = 130
"""An app that is dropped this near the side of a full-screen one splits the screen with it."""
BESIDE_DIVIDER = 70
"""An app that is dropped this near the divider floats over both panes."""
OFF_THE_SIDE = 60
PULL = 120
DOCK_HEIGHT = 120


@dataclass(frozen=True)
class Zone:
    change: Callable[[Layout], None] | None
    left: float = -inf
    right: float = inf
    top: float = -inf
    pull: float = -inf
    """The finger must have moved further down than this."""

    def holds(self, gesture: Gesture) -> bool:
        return self.left < gesture.to_x < self.right and gesture.to_y > self.top and gesture.dy > self.pull


def zone_at(zones: Iterable[Zone], gesture: Gesture) -> Zone:
    """Each list of zones ends with one that has no bounds."""
    return next(zone for zone in zones if zone.holds(gesture))


def icon_zones(layout: Layout, display: Size, app: str) -> list[Zone]:
    """Returns the zones for an app's icon in the Dock."""
    if layout.is_home:
        return [Zone(None)]
    zones = [Zone(None, top=display[1] - DOCK_HEIGHT), *_edges(display, app)]
    if floating := slide_over(layout.windows(display), display):
        zones.append(Zone(_float(app, layout.floating_side), left=floating.x, right=floating.right))
    return zones + _between_edges(layout, display, app)


def window_zones(layout: Layout, display: Size, app: str, flung: Side | None = None) -> list[Zone]:
    """Returns the zones for a window's three dots. Slide Over goes the way that it is `flung`."""
    if app != layout.floating:
        closing = Zone(lambda layout: layout.hide(app), top=display[1] - DOCK_HEIGHT)
        return [closing, *_edges(display, app), *_between_edges(layout, display, app)]
    width, side = display[0], layout.floating_side
    reach = width / 2 if flung == side else OFF_THE_SIDE
    hiding = Zone(_hide_slide_over, right=reach) if side == "left" else Zone(_hide_slide_over, left=width - reach)
    sides = [Zone(_move_slide_over(flung or "left"), right=width / 2), Zone(_move_slide_over(flung or "right"))]
    return [*_edges(display, app, pull=PULL), hiding, *sides]


def _edges(display: Size, app: str, pull: float = -inf) -> list[Zone]:
    return [
        Zone(_split(app, "left"), right=EDGE, pull=pull),
        Zone(_split(app, "right"), left=display[0] - EDGE, pull=pull),
    ]


def _between_edges(layout: Layout, display: Size, app: str) -> list[Zone]:
    if len(layout.panes) < 2:
        return [Zone(_float(app, "left"), right=display[0] / 2), Zone(_float(app, "right"))]
    divider = layout.windows(display)[0].right + DIVIDER / 2
    return [
        Zone(_float(app, layout.floating_side), left=divider - BESIDE_DIVIDER, right=divider + BESIDE_DIVIDER),
        Zone(_split(app, "left"), right=divider),
        Zone(_split(app, "right")),
    ]


def _split(app: str, side: Side) -> Callable[[Layout], None]:
    return lambda layout: layout.split(app, side)


def _float(app: str, side: Side) -> Callable[[Layout], None]:
    return lambda layout: layout.float_over(app, side)


def _move_slide_over(side: Side) -> Callable[[Layout], None]:
    return lambda layout: setattr(layout, "floating_side", side)


def _hide_slide_over(layout: Layout) -> None:
    layout.is_floating_hidden = True
