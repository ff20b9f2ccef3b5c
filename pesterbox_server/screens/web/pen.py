"""Draws smooth shapes, icons and text on a Pillow image."""

from contextlib import suppress
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFont

from pesterbox_server.screens.geometry import Box

INK, MUTED, FAINT, BLUE, WHITE = "#1f1f1f", "#474747", "#b4b7bb", "#0b57d0", "#ffffff"
_SUPERSAMPLING = 4
_MAX_TEXT_LENGTH = 400
# Lines, and arcs as their bounds and angles, on a grid of 20.
_ICONS: dict[str, tuple[list[list[float]], list[list[float]]]] = {
    "back": ([[16, 10, 4, 10], [10, 4, 4, 10, 10, 16]], []),
    "forward": ([[4, 10, 16, 10], [10, 4, 16, 10, 10, 16]], []),
    "reload": ([[16, 3.5, 16, 8, 11.5, 8]], [[3, 3, 17, 17, 25, 335]]),
    "close": ([[6, 6, 14, 14], [14, 6, 6, 14]], []),
    "add": ([[10, 4.5, 10, 15.5], [4.5, 10, 15.5, 10]], []),
    "download": ([[10, 3, 10, 12], [6, 8.5, 10, 12.5, 14, 8.5], [4, 13.5, 4, 16.5, 16, 16.5, 16, 13.5]], []),
    "file": ([[5, 3, 11.5, 3, 15.5, 7, 15.5, 17, 5, 17, 5, 3], [11, 3, 11, 7.5, 15.5, 7.5]], []),
    "globe": ([[3.5, 10, 16.5, 10]], [[2.5, 2.5, 17.5, 17.5, 0, 360], [6.5, 2.5, 13.5, 17.5, 0, 360]]),
}


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    for name in ("Roboto-Regular.ttf", "DejaVuSans.ttf", "Arial.ttf"):
        with suppress(OSError):
            return ImageFont.truetype(name, size, layout_engine=ImageFont.Layout.BASIC)
    return ImageFont.load_default(size)


def fitting(text: str, size: int, width: float) -> int:
    """Returns how many of the text's characters fit in the width."""
    for count, character in enumerate(text[:_MAX_TEXT_LENGTH]):
        if (width := width - font(size).getlength(character)) < 0:
            return count
    return min(len(text), _MAX_TEXT_LENGTH)


class Pen:
    def __init__(self, image: Image.Image) -> None:
        self.image = image

    def fill(self, box: Box, colour: str, radius: int = 0) -> None:
        left, top, width, height = box
        mask = _rounded(width, height, radius) if radius else None
        self.image.paste(colour, (left, top, left + width, top + height), mask)

    def panel(self, box: Box, radius: int = 12) -> None:
        left, top, width, height = box
        self.fill((left - 1, top - 1, width + 2, height + 2), "#a8adb4", radius + 1)
        self.fill(box, WHITE, radius)

    def icon(self, name: str, box: Box, colour: str = MUTED) -> None:
        left, top, width, height = box
        self.image.paste(colour, (left + width // 2 - 10, top + height // 2 - 10), _icon(name))

    def text(self, text: str, box: Box, size: int = 13, colour: str = INK, *, centred: bool = False) -> None:
        left, top, width, height = box
        text = " ".join(text.splitlines())
        if fitting(text, size, width) < len(text):
            text = text[: fitting(text, size, width - size)] + "…"
        spot = (left + width // 2 * centred, top + height // 2)
        ImageDraw.Draw(self.image).text(spot, text, colour, font(size), "mm" if centred else "lm")


@lru_cache(64)
def _rounded(width: int, height: int, radius: int) -> Image.Image:
    mask = Image.new("L", (width * _SUPERSAMPLING, height * _SUPERSAMPLING))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), radius * _SUPERSAMPLING, 255)
    return mask.reduce(_SUPERSAMPLING)


@cache
def _icon(name: str) -> Image.Image:
    mask = Image.new("L", (20 * _SUPERSAMPLING,) * 2)
    draw, (lines, arcs) = ImageDraw.Draw(mask), _ICONS[name]
    for line in lines:
        draw.line([each * _SUPERSAMPLING for each in line], 255, 6, "curve")
    for *bounds, start, end in arcs:
        draw.arc([each * _SUPERSAMPLING for each in bounds], start, end, 255, 6)
    return mask.reduce(_SUPERSAMPLING)
