"""This module holds the colours in which scene.svg is drawn, at three times of day."""

from typing import NamedTuple


class Light(NamedTuple):
    sky: str
    horizon: str
    sun: str
    sun_height: int
    water: str
    far: str
    tint: str


LIGHTS = {
    "dawn": Light("#7c8fd0", "#ffd9cf", "#fff4e0", 170, "#5f9fc0", "#9c9cc8", "#e6dcf5"),
    "noon": Light("#2f8fdc", "#d5f0fb", "#fffef0", 80, "#12a5bd", "#86abc9", "#ffffff"),
    "sunset": Light("#5b3f8f", "#ffb25e", "#ffe9a8", 215, "#35568f", "#a4648a", "#f7c4a0"),
}
