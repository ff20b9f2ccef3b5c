import base64
import io
from collections.abc import Iterator
from typing import Literal

from PIL import Image
from pydantic import BaseModel, Field

from pesterbox.actions import ScreenName

ImageFormat = Literal["png", "jpeg"]


class Element(BaseModel):
    """An element is a node in the accessibility tree of what is visible and on top."""

    role: str
    name: str = ""
    value: str | None = None
    name_in_view: str | None = Field(
        None, description="If the name is partly out of sight: the words wholly in view, with `…` for the rest."
    )
    value_in_view: str | None = Field(None, description="`…` if the value is partly out of sight.")
    checked: bool | None = None
    focused: bool = False
    box: tuple[int, int, int, int] = Field(description="Left, top, width and height of the visible part.")
    point: tuple[int, int] | None = Field(None, description="Where a click reaches it.")
    area: tuple[int, int, int, int] | None = Field(None, description="A box in its middle that takes any click.")
    overflow: tuple[int, int] | None = Field(
        None,
        description="The pixels out of sight above and below: on a device, of whatever scrolls; in the browser, of the "
        "page, a dialog or a text area, under a wheel at its middle.",
    )
    children: list["Element"] = []

    def walk(self) -> Iterator["Element"]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def text(self) -> str:
        return " ".join(element.name for element in self.walk() if element.role == "text")


class Screenshot(BaseModel):
    image: str = Field(description="Base64.", repr=False)
    format: ImageFormat
    width: int
    height: int
    tree: Element | None = Field(None, repr=False)

    @property
    def data(self) -> bytes:
        return base64.b64decode(self.image)

    def to_pillow(self) -> Image.Image:
        return Image.open(io.BytesIO(self.data))


class ActionResult(BaseModel):
    type: str
    status: Literal["done", "interrupted", "failed", "skipped"] = Field(
        "done",
        description="`interrupted` is a wait that was cut short, or an action other than a click that something late "
        "got in the way of. `skipped` never ran and cost nothing.",
    )
    error: str | None = None
    text: str | None = Field(None, description="What `read_file` read.")


class Observation(BaseModel):
    step: int = Field(description="Actions taken so far.")
    time: float = Field(description="Seconds on the episode clock.")
    done: bool
    url: str | None = None
    cdp_url: str | None = Field(
        None, exclude_if=lambda url: url is None, description="Only the first observation on the `cdp` screen has it."
    )
    screens: dict[ScreenName, Screenshot] = {}
    results: list[ActionResult] = []
    messages: list[str] = Field([], description="What the user has said since the last observation.")
    screenshot_error: str | None = Field(None, description="Why a screenshot was not stored, or can't be given again.")
