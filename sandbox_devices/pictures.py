"""Draws photographs. Each is one of a few scenes, framed and lit in its own way, with its name on it."""

from functools import lru_cache
from random import Random

from django.templatetags.static import static
from django.utils.html import format_html

SCENES = ("beach", "cake", "cat", "city", "dog", "flower", "mountain", "receipt")
IN_FRONT_OF_CAMERA = "room"
_ANY_COLOUR = ("cake", "cat", "city", "flower")


@lru_cache(maxsize=1024)
def markup(name: str, scene: str) -> str:
    stream = Random(name)
    zoom, tint = stream.uniform(1.1, 1.4), 40 if scene in _ANY_COLOUR else 14
    mirror = stream.choice([1, -1]) if scene not in ("receipt", IN_FRONT_OF_CAMERA) else 1
    style = (
        f"scale: {zoom * mirror:.2f} {zoom:.2f}; rotate: {stream.randint(-4, 4)}deg; "
        f"filter: hue-rotate({stream.randint(-tint, tint)}deg) brightness({stream.uniform(0.85, 1.1):.2f})"
    )
    source = static(f"device/pictures/{scene}.svg")
    return format_html('<span class="picture"><img src="{}" alt="" style="{}"><b>{}</b></span>', source, style, name)
