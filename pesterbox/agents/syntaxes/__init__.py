"""Defines the action syntaxes of `chat:`. Users subclass `Syntax`, and give `syntax=package.module:name`."""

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
    """Describes the picture that the model sees. Its numbers are in the model's coordinates."""

    screens: Sequence[ScreenName]
    width: int
    height: int
    pointer: Point
    briefing: str
    """This tells the model how a turn works and what the picture shows, in words that suit any syntax."""

    @property
    def has_touch(self) -> bool:
        return bool(touch_screens(self.screens))

    @property
    def has_mouse(self) -> bool:
        return len(touch_screens(self.screens)) < len(self.screens)

    def press(self, button: str) -> Json:
        """Returns the action for a system button, which is the touch screen's if there is one."""
        return {"type": "system", "button": button, "screen": next(iter(touch_screens(self.screens)), None)}


class Syntax(ABC):
    """Asks a model for actions, and reads what it writes. One instance serves all episodes at once."""

    coordinates: Coordinates | None = None
    """None leaves them to the model's name and the `coordinates` setting."""
    patch_size = 1
    """With `pixels`, the picture's sides are made multiples of this, so that the server need not resize it."""

    @abstractmethod
    def prompt(self, instruction: str, view: View) -> str:
        """Returns the system message. The instruction belongs in it, since servers drop other messages first."""

    @abstractmethod
    def parse(self, reply: str, view: View) -> list[Json]:
        """Returns the reply's actions, in the model's coordinates. The model is told of any ValueError."""

    def write(self, thought: str, actions: Sequence[Action], view: View) -> str:
        """Returns the reply that asks for these actions, or raises ValueError if the syntax can't express one."""
        raise NotImplementedError(f"{type(self).__name__} has no writer.")

    def thought_in(self, reply: str) -> str:
        """Returns the reply without its actions, so that it can be written again in another syntax."""
        return reply

    def schema(self, view: View) -> Json | None:
        """Returns a JSON schema to which the server should hold the whole reply, if there is one."""
        return None

    def recall(self, reply: str) -> str:
        """Returns a reply as the model should see it in later requests."""
        return reply
