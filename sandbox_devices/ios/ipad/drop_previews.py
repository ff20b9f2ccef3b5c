"""Works out what a drop in each zone would leave on screen. `drop_preview.js` shows the one under the finger."""

import json
from dataclasses import dataclass
from math import isfinite

from device_bridge.ios.windows import Size, Window
from sandbox_devices.ios.ipad.drop_zones import Zone
from sandbox_devices.ios.layout import Layout
from sandbox_devices.ios.manifest import App, all_apps


@dataclass(frozen=True)
class Preview:
    bounds: str
    """This is the zone's finite bounds, as JSON."""
    leaving: list[Window]
    arriving: list[tuple[App, Window]]
    description: str


def preview_of(zone: Zone, layout: Layout, display: Size, app: str) -> Preview:
    """Tries the zone's change on a copy of the layout."""
    bounds = {name: value for name in ("left", "right", "top", "pull") if isfinite(value := getattr(zone, name))}
    changed = layout.model_copy(deep=True)
    if zone.change:
        zone.change(changed)
    before, after = layout.windows(display), changed.windows(display)
    leaving = [each for each in before if each not in after]
    arriving = [each for each in after if each not in before]
    if changed.floating in changed.visible and arriving and after[-1] not in arriving:
        arriving.append(after[-1])  # or the panes' cards would cover Slide Over, which stays
    description = f"{all_apps()[app].name}: {_place(changed, app)}" if before != after else ""
    return Preview(json.dumps(bounds), leaving, [(all_apps()[each.bundle_id], each) for each in arriving], description)


def _place(layout: Layout, app: str) -> str:
    if app not in layout.visible:
        return "off the screen"
    if app == layout.floating:
        return f"Slide Over on the {layout.floating_side}"
    return f"Split View on the {'right' if layout.panes.index(app) else 'left'}"
