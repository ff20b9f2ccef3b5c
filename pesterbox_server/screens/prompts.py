"""Finds the buttons of Chromium's own prompts in a screenshot, since no protocol describes them.

The wording and the order are those of Chromium 156.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image, ImageChops

from pesterbox.observations import Element
from pesterbox_server.screens.geometry import Box

BUTTON_HEIGHTS = range(30, 46)
MARGIN = 20
_WHITE, _BLUE = 2, 1
_BUTTON_ROW = re.compile(rb"(?<=\x02)[^\x02]{0,3}\x01{30,}[^\x02]{0,3}(?=\x02)")
_BUTTON_COLUMN = re.compile(rb"[^\x01](\x01{7}.{14,24}?\x01{6,})[^\x01]")  # the label is in the middle


@dataclass(frozen=True)
class Prompt:
    name: str
    buttons: Sequence[str]
    is_modal: bool = False

    def find(self, image: Image.Image, viewport: Box) -> Element | None:
        left, top, width, _ = viewport
        left, width = (left + width // 2 - 224, 448) if self.is_modal else (left + 110, 360)
        boxes = _blue_buttons(image.crop((left, top, left + width, top + 260)))[: len(self.buttons)]
        if len(boxes) < len(self.buttons):
            return None
        buttons = [
            Element(
                role="button", name=name, box=(left + x, top + y, w, h), point=(left + x + w // 2, top + y + h // 2)
            )
            for name, (x, y, w, h) in zip(self.buttons, boxes, strict=True)
        ]
        height = boxes[-1][1] + boxes[-1][3] + MARGIN
        return Element(role="alertdialog", name=self.name, box=(left, top, width, height), children=buttons)


PROMPTS = {
    "beforeunload": Prompt("Leave site?", ("Cancel", "Leave"), is_modal=True),
    "notifications": Prompt("Show notifications", ("Block", "Allow")),
    "geolocation": Prompt("Know your location", ("Allow while visiting the site", "Allow this time", "Never allow")),
}


def _blue_buttons(image: Image.Image) -> list[Box]:
    """Finds the blue pills of a button's height on white, in reading order."""
    red, _, blue = image.split()
    is_blue = ImageChops.subtract(blue, red).point(lambda excess: _BLUE * (excess >= 25))
    is_white = image.convert("L").point(lambda light: _WHITE * (light >= 250))
    pixels = ImageChops.add(is_blue, is_white).tobytes()
    width, buttons = image.width, []
    for top in range(1, image.height - BUTTON_HEIGHTS.start):
        for match in _BUTTON_ROW.finditer(pixels[(top + 6) * width : (top + 7) * width]):  # above the label
            column = pixels[(top - 1) * width + (match.start() + match.end()) // 2 :: width]
            fill = _BUTTON_COLUMN.match(column)
            if fill and len(fill[1]) in BUTTON_HEIGHTS:
                buttons.append((match.start(), top, match.end() - match.start(), len(fill[1])))
    return buttons
