"""Joins an observation's screenshots into the one picture that a model sees, and maps its coordinates back."""

import base64
import io
import math
from dataclasses import dataclass

from PIL import Image

from pesterbox import actions
from pesterbox.actions import Point, ScreenName
from pesterbox.observations import Observation

GRID = 1000
GAP = 16
MAX_SIDE = 1568  # beyond it an API may shrink the picture unasked, and the model's coordinates with it


@dataclass(frozen=True)
class Pane:
    """Says where one screenshot lies across the picture, whose whole height it fills."""

    screen: ScreenName
    size: tuple[int, int]
    left: int
    width: int


class Canvas:
    def __init__(
        self,
        observation: Observation,
        max_pixels: int,
        *,
        on_grid: bool = False,
        patch_size: int = 1,
        max_size: tuple[int, int] = (MAX_SIDE, MAX_SIDE),
    ) -> None:
        """Lays out the picture, which is squeezed a little if need be, so that `patch_size` divides its sides."""
        self._shots = observation.screens
        self.screens = list(self._shots)
        height = min(shot.height for shot in self._shots.values())
        gaps = GAP * (len(self._shots) - 1)
        width = sum(shot.width * height / shot.height for shot in self._shots.values()) + gaps
        scale = min(1, math.sqrt(max_pixels / (width * height)), max_size[0] / width, max_size[1] / height)
        self.height = int(height * scale)
        self.panes: list[Pane] = []
        left = 0
        for name, shot in self._shots.items():
            pane = Pane(name, (shot.width, shot.height), left, shot.width * self.height // shot.height)
            self.panes.append(pane)
            self.width = left + pane.width
            left = self.width + int(GAP * scale)
        self._size = (self.width - self.width % patch_size, self.height - self.height % patch_size)
        self.extent = (GRID, GRID) if on_grid else self._size
        self._pixels_a_unit = (self.width / self.extent[0], self.height / self.extent[1])

    def picture(self) -> str:
        """Returns the picture as a PNG in base64."""
        first = next(iter(self._shots.values()))
        if (first.width, first.height, first.format) == (*self._size, "png") and len(self.panes) == 1:
            return first.image
        return encode(self._draw(1).resize(self._size, Image.Resampling.LANCZOS))

    def zoom(self, region: list[int]) -> str:
        """Returns a part of the picture, enlarged from the screenshots' own pixels."""
        detail = max(pane.size[1] for pane in self.panes) / self.height
        left, top, right, bottom = (each * detail for each in region)
        part = self._draw(detail).crop((int(left), int(top), math.ceil(right), math.ceil(bottom)))
        scale = min(self.width / part.width, self.height / part.height)
        size = (max(1, int(part.width * scale)), max(1, int(part.height * scale)))
        return encode(part.resize(size, Image.Resampling.LANCZOS))

    def span(self, pane: Pane) -> tuple[int, int]:
        """Returns the least and the greatest x of a pane, in the model's coordinates."""
        return round(pane.left / self._pixels_a_unit[0]), round((pane.left + pane.width) / self._pixels_a_unit[0])

    def place(self, action: actions.Action, focus: ScreenName) -> actions.Action:
        """Converts the model's coordinates to a screen's. An action with no point goes to the screen in focus."""
        update: dict[str, object] = {}
        match action:
            case actions.PointAction(x=x, y=y):
                pane = self._pane_at(x, y)
                update["x"], update["y"] = self._on(pane, x, y)
                if isinstance(action, actions.Scroll):
                    across, down = (each * pane.size[1] / self.height for each in self._pixels_a_unit)
                    update |= {"dx": round(action.dx * across), "dy": round(action.dy * down)}
                focus = pane.screen
            case actions.Drag(path=path):
                pane = self._pane_at(*path[0])
                update["path"], focus = [self._on(pane, *point) for point in path], pane.screen
            case actions.ScreenAction():
                focus = action.screen or focus
            case _:
                return action
        return action.model_copy(update={**update, "screen": focus})

    def unplace(self, action: actions.Action, focus: ScreenName) -> actions.Action:
        """Converts a screen's coordinates to the model's. The screen is named only where that says something."""
        if not isinstance(action, actions.ScreenAction):
            return action
        screen, update = action.screen or self.screens[0], dict[str, object]()
        match action:
            case actions.PointAction():
                update["x"], update["y"] = self.point_for(screen, action.x, action.y)
                if isinstance(action, actions.Scroll):
                    across, down = (each * self._shots[screen].height / self.height for each in self._pixels_a_unit)
                    update |= {"dx": round(action.dx / across), "dy": round(action.dy / down)}
            case actions.Drag():
                update["path"] = [self.point_for(screen, *point) for point in action.path]
        is_needed = len(self.panes) > 1 if update else screen != focus
        return action.model_copy(update={**update, "screen": screen if is_needed else None})

    def point_for(self, screen: ScreenName, x: int, y: int) -> Point:
        """Returns the model's coordinates of a screen's pixel."""
        pane = next(each for each in self.panes if each.screen == screen)
        across, down = pane.left + x * pane.width / pane.size[0], y * self.height / pane.size[1]
        return round(across / self._pixels_a_unit[0]), round(down / self._pixels_a_unit[1])

    def _pane_at(self, x: int, y: int) -> Pane:
        if not (0 <= x <= self.extent[0] and 0 <= y <= self.extent[1]):
            raise ValueError(f"({x}, {y}) is off the picture, which ends at {self.extent}")
        across = x * self._pixels_a_unit[0]
        return min(self.panes, key=lambda pane: max(pane.left - across, across - pane.left - pane.width))

    def _on(self, pane: Pane, x: int, y: int) -> Point:
        """Returns the screen's nearest pixel, so a drag that leaves the screen stops at its edge."""
        width, height = pane.size
        across = round((x * self._pixels_a_unit[0] - pane.left) * width / pane.width)
        down = round(y * self._pixels_a_unit[1] * height / self.height)
        return min(max(across, 0), width - 1), min(max(down, 0), height - 1)

    def _draw(self, detail: float) -> Image.Image:
        height = round(self.height * detail)
        picture = Image.new("RGB", (round(self.width * detail), height))
        for pane in self.panes:
            shot = self._shots[pane.screen].to_pillow()
            fitted = shot.resize((round(pane.width * detail), height), Image.Resampling.LANCZOS)
            picture.paste(fitted, (round(pane.left * detail), 0))
        return picture


def encode(picture: Image.Image) -> str:
    content = io.BytesIO()
    picture.save(content, "PNG")
    return base64.b64encode(content.getvalue()).decode()


def data_url(picture: str) -> str:
    return f"data:image/png;base64,{picture}"
