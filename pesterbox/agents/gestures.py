"""Builds the pointer's actions from the names that several vendors and syntaxes share."""

from typing import Any

from pesterbox.agents import Json

NOTCH = 100
"""One notch of a mouse wheel scrolls this many pixels."""
DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
CLICKS = {
    "left_click": ("left", 1),
    "right_click": ("right", 1),
    "middle_click": ("middle", 1),
    "double_click": ("left", 2),
    "triple_click": ("left", 3),
}


def direction(name: str) -> tuple[int, int]:
    if name not in DIRECTIONS:
        raise ValueError("a scroll's direction must be up, down, left or right")
    return DIRECTIONS[name]


def scroll(x: object, y: object, dx: int, dy: int, held: list[str]) -> Json:
    """Returns a scroll. No key can be held through one, but Shift's effect is known: it turns the wheel sideways."""
    if held:
        if [key.lower() for key in held] != ["shift"]:
            raise ValueError("only shift can be held during a scroll")
        dx, dy = dx or dy, 0
    return {"type": "scroll", "x": x, "y": y, "dx": dx, "dy": dy}


def drag(path: list[Any], held: list[str]) -> Json:
    if held:
        raise ValueError("no key can be held during a drag")
    return {"type": "drag", "path": path}
