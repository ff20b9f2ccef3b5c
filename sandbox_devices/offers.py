"""Collects the offers of a display, which are the controls drawn on it. The server accepts no other input."""

from collections.abc import Callable
from dataclasses import dataclass, field
from hashlib import blake2s
from typing import Annotated, Any

from django.template import Context
from pydantic import BaseModel, Field

from sandbox_devices.screen import Screen

Effect = Screen | Callable[[Any], object]
"""An effect is what a tap does: open that screen, or call that function with the device."""

Coordinate = Annotated[float, Field(ge=-10_000, le=10_000)]


class Gesture(BaseModel):
    """A gesture is the path of a drag or a pinch, in CSS pixels. A pinch starts and ends at its centre."""

    x: Coordinate
    y: Coordinate
    to_x: Coordinate
    to_y: Coordinate
    scale: Annotated[float, Field(gt=0, le=1000)] = 1
    is_fling: bool = False
    was_held: bool = False  # the drag began with a long press

    @property
    def dx(self) -> float:
        return self.to_x - self.x

    @property
    def dy(self) -> float:
        return self.to_y - self.y


GestureEffect = Callable[[Any, Gesture], object]


@dataclass
class Offers:
    serial: int
    """The serial is part of each token, so a tap that was meant for an earlier screen finds nothing."""
    effects: dict[str, Effect] = field(default_factory=dict)
    gestures: dict[str, GestureEffect] = field(default_factory=dict)
    fields: dict[str, tuple[Screen, str]] = field(default_factory=dict)

    def render(self, screen: Screen, device: Any, /, **shared: object) -> str:
        """Returns the screen's HTML, and adds the controls that its template offers."""
        shared |= {"screen": screen, "device": device, "now": device.episode.now, "offers": self}
        return screen.template.render(Context(shared | screen.context(device)))

    def add(self, effect: Effect) -> str:
        self.effects[token := self._next_token()] = effect
        return token

    def add_gesture(self, effect: GestureEffect) -> str:
        self.gestures[token := self._next_token()] = effect
        return token

    def add_field(self, screen: Screen, name: str) -> str:
        self.fields[token := f"{screen.serial}.{name}"] = (screen, name)
        return token

    def _next_token(self) -> str:
        return blake2s(f"{self.serial}/{len(self.effects) + len(self.gestures)}".encode(), digest_size=4).hexdigest()


class PreparedOffers(Offers):
    """Adds to the whole screen's offers, and runs `prepare` before each effect."""

    def __init__(self, whole: Offers, prepare: Callable[[Any], object]) -> None:
        vars(self).update(vars(whole))
        self._prepare = prepare

    def add(self, effect: Effect) -> str:
        def prepared(device: Any) -> None:
            self._prepare(device)
            device.apply(effect)

        return super().add(prepared)

    def add_gesture(self, effect: GestureEffect) -> str:
        def prepared(device: Any, gesture: Gesture) -> None:
            self._prepare(device)
            effect(device, gesture)

        return super().add_gesture(prepared)
