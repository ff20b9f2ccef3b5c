"""Finds the options of a drop-down list that is open in a `window`.

Chromium draws the list in an X window of its own, and no protocol says where its rows are. They are worked out from
that window's size and from the scroll bar in the picture.
"""

import re
from collections.abc import Sequence

from PIL.Image import Image

from pesterbox.observations import Element
from pesterbox_server.screens.geometry import Box

LABELS_SCRIPT = """[...document.querySelector("select:open")?.options ?? []].map((option) => option.label)"""
BORDER = 1
ARROW_HEIGHT = 18
THUMB_INSET = 8
THUMB_LIGHTNESS = 200
_THUMB = re.compile(rb"\x01{15,}")


def describe_list(labels: Sequence[str], box: Box, image: Image) -> Element:
    left, top, width, height = inside = (box[0] + BORDER, box[1] + BORDER, box[2] - 2 * BORDER, box[3] - 2 * BORDER)
    above, shown = _find_thumb(inside, image)
    row = round(height / shown / len(labels))
    scrolled = above * row * len(labels)
    options = []
    for index, label in enumerate(labels):
        upper = max(round(index * row - scrolled), 0)
        lower = min(round((index + 1) * row - scrolled), height)
        if lower - upper > row / 2:  # the thumb gives the place only to within a few pixels
            point = left + width // 3, top + (upper + lower) // 2
            options.append(
                Element(role="option", name=label, box=(left, top + upper, width, lower - upper), point=point)
            )
    return Element(role="listbox", box=box, children=options)


def _find_thumb(box: Box, image: Image) -> tuple[float, float]:
    """Returns the shares of the scroll bar's track above its thumb and under it, or (0, 1) with no scroll bar."""
    left, top, width, height = box
    x = left + width - THUMB_INSET
    track = image.crop((x, top + ARROW_HEIGHT, x + 1, top + max(height - ARROW_HEIGHT, ARROW_HEIGHT)))
    red, _, blue = (band.tobytes() for band in track.split())
    is_grey = bytes(r < THUMB_LIGHTNESS and abs(r - b) < 10 for r, b in zip(red, blue, strict=True))
    thumb = _THUMB.search(is_grey)
    return (thumb.start() / track.height, len(thumb[0]) / track.height) if thumb else (0, 1)
