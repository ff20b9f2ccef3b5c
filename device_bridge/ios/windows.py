"""Detects Split View and Slide Over from the frames of SpringBoard's cards, which name neither."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel

Side = Literal["left", "right"]
Size = tuple[int, int]

_ROUNDING = 2
_MAX_DIVIDER_WIDTH = 24


class Window(BaseModel):
    """A window's frame is in points."""

    bundle_id: str
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    def side(self, display: Size) -> Side:
        return "left" if self.x + self.width / 2 < display[0] / 2 else "right"


def split_view(windows: Sequence[Window], display: Size) -> tuple[Window, Window] | None:
    """Returns the two windows of full height that fill the display but for the divider, left first."""
    panes = sorted((each for each in windows if _is_full_height(each, display)), key=lambda each: each.x)
    if len(panes) != 2:
        return None
    left, right = panes
    reach_the_edges = abs(left.x) <= _ROUNDING and abs(display[0] - right.right) <= _ROUNDING
    return (left, right) if reach_the_edges and -_ROUNDING <= right.x - left.right <= _MAX_DIVIDER_WIDTH else None


def slide_over(windows: Sequence[Window], display: Size) -> Window | None:
    """Returns a narrow window, clear of the top and the bottom, that has not been pushed off the side."""
    floating = (each for each in windows if not _is_full_height(each, display) and each.width < display[0] / 2)
    return next((each for each in floating if each.x >= 0 and each.right <= display[0]), None)


def _is_full_height(window: Window, display: Size) -> bool:
    return window.height >= display[1] - _ROUNDING
