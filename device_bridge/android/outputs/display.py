"""Parses the record of a display, which `dumpsys window` and `dumpsys activity` both print."""

import re

from pydantic import BaseModel

from device_bridge.android.outputs.lines import bounds_in, expect
from device_bridge.android.windows import Bounds


class Display(BaseModel):
    size: tuple[int, int]
    dpi: int
    current_focus: str | None
    focused_app: str | None
    status_bar: Bounds | None
    navigation_bar: Bounds | None


def parse_display(text: str) -> Display:
    """Parses a display. Of several densities, the last is the one in force."""
    sizes = expect(r"^ *init=.* (\d+)dpi .*?\bcur=(\d+)x(\d+)", text, "display size")
    focus = re.search(r"mCurrentFocus=Window\{\S+ u\d+ ([^}]+)\}", text)
    app = re.search(r"mFocusedApp=ActivityRecord\{\w+ u\d+ ([^\s}]+)", text)
    return Display(
        size=(int(sizes[2]), int(sizes[3])),
        dpi=int(sizes[1]),
        current_focus=focus[1] if focus else None,
        focused_app=app[1] if app else None,
        status_bar=bounds_in(text, "type=(?:statusBars|ITYPE_STATUS_BAR) frame"),
        navigation_bar=bounds_in(text, "type=(?:navigationBars|ITYPE_NAVIGATION_BAR) frame"),
    )
