"""The action syntaxes that `chat:` speaks. Users subclass `Syntax`, and give `syntax=package.module:name`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pesterbox.actions import Action, Point, ScreenName
from pesterbox.agents import Json
from pesterbox.agents.briefing import touch_screens

__all__ = ["Coordinates", "Syntax", "View"]

Coordinates = Literal["pixels", "grid"]


@dataclass(frozen=True)
class View:
    """What a syntax knows of the picture that the model sees. Its numbers are in the model's coordinates."""

    screens: Sequence[ScreenName]
    width: int
    height: int
    pointer: Point
    briefing: str
    """Tells the model how a turn works and what the picture shows, in words that suit any syntax."""

    @property
    def has_touch(self) -> bool:
        return bool(touch_screens(self.screens))

    @property
    def has_mouse(self) -> bool:
        return len(touch_screens(self.screens)) < len(self.screens)

    def press(self, button: str) -> Json:
        """Gives the action for a system button, which is the touch screen's if there is one."""
        return {"type": "system", "button": button, "screen": next(iter(touch_screens(self.screens)), None)}


class Syntax(ABC):
    """How a model is asked for actions, and how it writes them. One instance serves all episodes at once."""

    coordinates: Coordinates | None = None
    """None leaves them to the model's name and the `coordinates` setting."""
    patch_size = 1
    """With `pixels`, the picture's sides are made multiples of this, so that the server need not resize it."""

    @abstractmethod
    def prompt(self, instruction: str, view: View) -> str:
        """Gives the system message. The instruction belongs in it, since servers drop other messages first."""

    @abstractmethod
    def parse(self, reply: str, view: View) -> list[Json]:
        """Gives the reply's actions, in the model's coordinates. The model is told of any ValueError."""

    def write(self, thought: str, actions: Sequence[Action], view: View) -> str:
        """Gives the reply that asks for these actions, or raises ValueError if the syntax can't express one."""
        raise NotImplementedError(f"{type(self).__name__} has no writer.")

    def schema(self, view: View) -> Json | None:
        """Gives a JSON schema to which the server should hold the whole reply, if there is one."""
        return None

    def recall(self, reply: str) -> str:
        """Gives a reply as the model should see it in later requests."""
        return reply
