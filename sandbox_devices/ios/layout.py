"""Tracks which apps are on screen, and where. An iPhone uses only `open`, `go_home` and `remove`."""

from typing import Literal

from pydantic import BaseModel

from device_bridge.ios.windows import Side, Size, Window

DIVIDER = 10
NARROW = 375
"""Slide Over, and the lesser pane of an uneven split, are this wide."""
INSET = 12
STATUS_BAR = 24
CLOSING_MARGIN = 160
"""A divider that is let go this near an edge closes the pane there."""

Mode = Literal["Split View", "Slide Over"]


class Space(BaseModel):
    """A space is one app, or a pair. A pair stays together in the App Switcher, and either's icon opens both."""

    apps: list[str]
    narrow_side: Side | None = None


class Layout(BaseModel):
    spaces: list[Space] = []  # the latest first
    is_home: bool = True
    floating: str | None = None  # the app in Slide Over
    floating_side: Side = "right"
    is_floating_hidden: bool = False
    waiting: tuple[str, Mode] | None = None
    """This app has moved aside while another is chosen to go with it."""

    @property
    def panes(self) -> list[str]:
        return [] if self.is_home else self.spaces[0].apps

    @property
    def visible(self) -> list[str]:
        return [*self.panes, self.floating] if self.floating and not self.is_floating_hidden else list(self.panes)

    def open(self, app: str) -> None:
        (first, mode), self.waiting = self.waiting or (app, None), None
        if mode == "Split View" and first != app:
            self._bring_forward(first)
            self.split(app, "right")
        else:
            self._bring_forward(app)
            if first != app:
                self.float_over(first, "right")

    def go_home(self) -> None:
        self.is_home, self.is_floating_hidden, self.waiting = True, True, None

    def wait_for_another(self, app: str, mode: Mode) -> None:
        self.go_home()
        self.waiting = (app, mode)

    def remove(self, app: str) -> None:
        if self.panes == [app] or (self.waiting and self.waiting[0] == app):
            self.go_home()
        if self.floating == app:
            self.floating = None
        for space in self.spaces:
            if app in space.apps:
                space.apps.remove(app)
                space.narrow_side = None
        self.spaces = [space for space in self.spaces if space.apps]

    def hide(self, app: str) -> None:
        """Takes the app off the screen, but leaves it in the App Switcher."""
        self.remove(app)
        self.spaces.insert(1, Space(apps=[app]))

    def fill_screen(self, app: str) -> None:
        self._bring_forward(app)
        for other in [each for each in self.panes if each != app]:
            self.hide(other)

    def split(self, app: str, side: Side) -> None:
        """Puts the app beside the one on screen, or in place of the pane on that side."""
        place, panes = int(side == "right"), self.panes
        if app in panes:
            panes.remove(app)
            panes.insert(place, app)
        elif panes:
            self.remove(app)
            if len(panes) == 2:
                self.spaces.insert(1, Space(apps=[panes.pop(place)]))
            panes.insert(place, app)

    def float_over(self, app: str, side: Side) -> None:
        if self.panes in ([], [app]):
            return
        if self.floating:
            self.hide(self.floating)
        self.remove(app)
        self.floating, self.floating_side, self.is_floating_hidden = app, side, False

    def move_divider(self, x: float, width: int) -> None:
        if min(x, width - x) < CLOSING_MARGIN:
            self.hide(self.panes[x > width / 2])
        else:
            stops = _left_widths(width)
            self.spaces[0].narrow_side = min(stops, key=lambda side: abs(stops[side] + DIVIDER / 2 - x))

    def windows(self, display: Size) -> list[Window]:
        width, height = display
        spans = [(0, width)]
        if len(self.panes) == 2:
            left = _left_widths(width)[self.spaces[0].narrow_side]
            spans = [(0, left), (left + DIVIDER, width - left - DIVIDER)]
        windows = [
            Window(bundle_id=app, x=x, y=0, width=span, height=height)
            for app, (x, span) in zip(self.panes, spans, strict=False)
        ]
        if self.floating and not self.is_floating_hidden:
            x = INSET if self.floating_side == "left" else width - INSET - NARROW
            tall = height - STATUS_BAR - 2 * INSET
            windows.append(Window(bundle_id=self.floating, x=x, y=STATUS_BAR, width=NARROW, height=tall))
        return windows

    def _bring_forward(self, app: str) -> None:
        if self.floating == app:
            self.floating = None
        space = next((each for each in self.spaces if app in each.apps), Space(apps=[app]))
        self.spaces = [space, *(other for other in self.spaces if other is not space)]
        self.is_home = False


def _left_widths(width: int) -> dict[Side | None, int]:
    return {"left": NARROW, None: (width - DIVIDER) // 2, "right": width - DIVIDER - NARROW}
