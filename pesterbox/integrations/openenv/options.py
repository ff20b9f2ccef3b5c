"""Lists what a client may ask of `reset`. Whoever reaches the port can call it, so the rest is refused."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from pesterbox.conditions import (
    DEFAULT,
    DEFAULT_BROWSER,
    BrowserName,
    InterruptionSetting,
    Language,
    Name,
    Timing,
    WindowSize,
)
from pesterbox.messages import Label, Request
from pesterbox.observations import ImageFormat
from pesterbox.seeds import MAX_SEED

CHOICE = {"seed", "episode_id", "task", "split", "index", "variant"}
"""These options choose the episode. The others are passed to its start."""


class ResetOptions(Request):
    """This extends none of the API's models, so a setting that the API gains stays refused until it is added here."""

    seed: Annotated[int, Field(ge=0, le=MAX_SEED)] | None = None
    episode_id: Label | None = None
    task: Label | None = None
    split: Label | None = None
    index: Annotated[int, Field(ge=0)] | None = None
    variant: Label | None = None
    interruptions: InterruptionSetting = DEFAULT
    unhinted: bool = False
    looks: dict[Name, Name] = {}
    timing: Timing = "normal"
    language: Language | None = None
    window: WindowSize | None = None
    browser: BrowserName = DEFAULT_BROWSER
    screen: Literal["window", "headless"] | None = None
    max_steps: int | None = None
    format: ImageFormat = "png"
    tree: bool = False
    agent: Label = "openenv"
    run: Label | None = None

    @model_validator(mode="after")
    def _names_one_task(self) -> Self:
        if self.task and (self.split or self.index is not None):
            raise ValueError("give a task, or a split and an index, but not both")
        return self
