"""Defines everything that an agent can do. Coordinates are pixels of the screenshot, from its top left."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, field_validator

from pesterbox.keys import modifier_name, parse_chord
from pesterbox.text import Text, WorkspacePath

ScreenName = Literal["browser", "phone", "tablet", "desktop"]
FinishStatus = Literal["done", "infeasible"]


def _whole_pixel(value: object) -> object:
    # Agents that scale their coordinates send fractions.
    return round(value) if isinstance(value, float) and abs(value) < 1e9 else value


Pixel = Annotated[int, BeforeValidator(_whole_pixel)]
Distance = Annotated[Pixel, Field(ge=-100_000, le=100_000)]
Milliseconds = Annotated[int, Field(ge=0, le=10_000)]
Point = tuple[Pixel, Pixel]
Modifier = Annotated[str, Field(max_length=100), AfterValidator(modifier_name)]


class BaseAction(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class ScreenAction(BaseAction):
    screen: ScreenName | None = None


class PointAction(ScreenAction):
    x: Pixel
    y: Pixel


class Click(PointAction):
    type: Literal["click"] = "click"
    button: Literal["left", "middle", "right"] = "left"
    count: Annotated[int, Field(ge=1, le=3)] = 1
    hold_ms: Milliseconds = 0
    modifiers: Annotated[list[Modifier], Field(fail_fast=True)] = []


class Move(PointAction):
    type: Literal["move"] = "move"


class PointerDown(PointAction):
    type: Literal["pointer_down"] = "pointer_down"


class PointerUp(PointAction):
    type: Literal["pointer_up"] = "pointer_up"


class Drag(ScreenAction):
    type: Literal["drag"] = "drag"
    path: Annotated[list[Point], Field(min_length=2, max_length=200)]
    hold_ms: Milliseconds = 0
    duration_ms: Milliseconds | None = None


class Scroll(PointAction):
    """Positive `dy` scrolls down."""

    type: Literal["scroll"] = "scroll"
    dx: Distance = 0
    dy: Distance = 0


class Pinch(PointAction):
    type: Literal["pinch"] = "pinch"
    scale: Annotated[float, Field(gt=0, le=20)]


class Type(ScreenAction):
    type: Literal["type"] = "type"
    text: Annotated[Text, Field(max_length=10_000)]


class Key(ScreenAction):
    """Presses a chord, such as `ctrl+a` or `Enter`."""

    type: Literal["key"] = "key"
    keys: Annotated[str, Field(max_length=100)]

    @field_validator("keys")
    @classmethod
    def _known_keys(cls, keys: str) -> str:
        parse_chord(keys)
        return keys


class Navigate(ScreenAction):
    type: Literal["navigate"] = "navigate"
    url: Annotated[Text, Field(max_length=2_000)]


class System(ScreenAction):
    type: Literal["system"] = "system"
    button: Literal["back", "forward", "home", "recents"]


class Wait(BaseAction):
    type: Literal["wait"] = "wait"
    seconds: Annotated[float, Field(ge=0, le=3_600)]


class ReadFile(BaseAction):
    type: Literal["read_file"] = "read_file"
    path: WorkspacePath


class WriteFile(BaseAction):
    type: Literal["write_file"] = "write_file"
    path: WorkspacePath
    text: Text = ""


class AskUser(BaseAction):
    """In a task with a simulated user, the reply is in the next observation. In any other, this ends the episode."""

    type: Literal["ask_user"] = "ask_user"
    message: Text


class Finish(BaseAction):
    """Ends the episode. The status `infeasible` says that the request can't be met on the user's terms."""

    type: Literal["finish"] = "finish"
    status: FinishStatus = "done"
    message: Text | None = None


Action = Annotated[
    Click
    | Move
    | PointerDown
    | PointerUp
    | Drag
    | Scroll
    | Pinch
    | Type
    | Key
    | Navigate
    | System
    | Wait
    | ReadFile
    | WriteFile
    | AskUser
    | Finish,
    Field(discriminator="type"),
]

ActionLike = BaseAction | dict[str, Any]
