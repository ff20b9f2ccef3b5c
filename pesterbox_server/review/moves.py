"""This module puts a recorded action in words, and as a shape to draw on the screenshot that the agent saw."""

from dataclasses import dataclass
from math import hypot
from typing import Any

SCROLL_ARROW = 120
"""This is in pixels. It shows the direction, since the distance may reach far off the screen."""
_UNSAID_WHEN = {"button": "left", "count": 1, "hold_ms": 0, "modifiers": [], "dx": 0, "dy": 0, "status": "done"}


@dataclass(frozen=True)
class Move:
    number: int | None
    """This is its step. An action that never ran has none."""
    action: dict[str, Any]
    result: dict[str, Any]

    @property
    def name(self) -> str:
        return str(self.action["type"]).replace("_", " ")

    @property
    def details(self) -> str:
        rest = {key: value for key, value in self.action.items() if _UNSAID_WHEN.get(key) != value and key != "type"}
        parts = []
        if "x" in rest:
            parts.append(f"{rest.pop('x')}, {rest.pop('y')}")
        if self.action["type"] == "drag":
            path = rest.pop("path")
            parts.append(" → ".join(f"{x}, {y}" for x, y in (path[0], path[-1])))
        if "seconds" in rest:
            parts.append(f"{rest.pop('seconds'):g} s")
        parts += [rest.pop(key) for key in ("path", "keys", "url") if key in rest]
        parts += [f"“{rest.pop(key)}”" for key in ("text", "message") if key in rest]
        return " · ".join([*parts, *(f"{key} {_plain(value)}" for key, value in rest.items())])

    @property
    def points(self) -> list[tuple[int, int]]:
        """One point is drawn as a ring, and more as an arrow."""
        match self.action:
            case {"type": "drag", "path": path}:
                return [(x, y) for x, y in path]
            case {"type": "scroll", "x": x, "y": y, "dx": dx, "dy": dy} if dx or dy:
                scale = SCROLL_ARROW / hypot(dx, dy)
                return [(x, y), (round(x + dx * scale), round(y + dy * scale))]
            case {"x": x, "y": y}:
                return [(x, y)]
        return []


def _plain(value: object) -> str:
    return "+".join(value) if isinstance(value, list) else str(value)
