"""Fits the screens into the display that Inspect assumes."""

from PIL import Image

from pesterbox.agents.canvas import Canvas, encode
from pesterbox.observations import Observation

DISPLAY = (1366, 768)
"""Inspect declares this size to Anthropic's earlier computer tools, and scales Gemini's coordinates to it."""


class Display(Canvas):
    """The screens are at the top left of the picture, and the rest of it is black."""

    def __init__(self, observation: Observation) -> None:
        super().__init__(observation, DISPLAY[0] * DISPLAY[1], max_size=DISPLAY)

    def picture(self) -> str:
        picture = Image.new("RGB", DISPLAY)
        picture.paste(self._draw(1))
        return encode(picture)
