from collections.abc import Sequence
from itertools import pairwise

Box = tuple[int, int, int, int]
"""A box is its left, top, width and height."""


def is_inside(box: Box, x: float, y: float) -> bool:
    left, top, width, height = box
    return left <= x < left + width and top <= y < top + height


def spots_along(path: Sequence[tuple[int, int]], about: int) -> list[tuple[float, float]]:
    """Returns about so many spots after the start. Each stretch has the same number, and ends at its corner."""
    steps = max(1, about // (len(path) - 1))
    return [
        (x + (to_x - x) * step / steps, y + (to_y - y) * step / steps)
        for (x, y), (to_x, to_y) in pairwise(path)
        for step in range(1, steps + 1)
    ]
