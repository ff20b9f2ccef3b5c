"""A design is one choice of each of the parts that looks are generated from."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple, Self

Options = Mapping[str, Sequence[str]]

PARTS: Options = {
    "container": (
        *("modal", "sheet", "full-screen", "toast", "corner"),
        *("bar-top", "bar-bottom", "drawer-left", "drawer-right"),
    ),
    "theme": ("plain", "dark", "branded", "tinted", "poster", "outlined", "frosted", "paper", "system"),
    "order": ("row", "row-reversed", "stack", "stack-reversed"),
    "emphasis": ("accept", "decline", "even", "faint"),
    "way": ("button", "link", "x", "layer", "delay"),
    "corner": ("none", "x", "x-escape", "bait", "bait-escape"),
}
_STYLES = {
    "accept": ("button", "button outline"),
    "decline": ("button outline", "button"),
    "even": ("button outline", "button outline"),
    "faint": ("plain small", "button"),
}
"""Each emphasis gives the classes of the control that accepts, and of the one that declines."""


class Design(NamedTuple):
    container: str
    theme: str
    order: str
    """Buttons stand in a row or a stack. Unless that is reversed, the one that accepts comes first."""
    emphasis: str
    """This button is the bright one. With `faint`, the one that accepts is a faint link."""
    way: str
    """This is how one declines."""
    corner: str
    """The x declines or, as bait, accepts and says so. With `-escape`, that key presses it."""
    wording: str

    @classmethod
    def draw(cls, stream: Random, options: Options) -> Self:
        """Each way is as likely as any other, though fewer designs go with some."""
        way = stream.choice(options["way"])
        while True:
            design = cls(*(stream.choice(options[part]) for part in cls._fields))._replace(way=way)
            if design.is_coherent:
                return design

    @property
    def id(self) -> str:
        return "_".join(self)

    @property
    def is_coherent(self) -> bool:
        """Says whether its way to decline is there, and is not made pointless by an x."""
        if self.way in ("link", "x") and self.emphasis != "accept":
            return False
        x_declines = self.corner in ("x", "x-escape")
        return x_declines if self.way == "x" else not (x_declines and self.way in ("layer", "delay"))

    @property
    def has_bait(self) -> bool:
        return self.corner.startswith("bait")

    def controls(self, *, is_expanded: bool, is_waiting: bool) -> list[tuple[str, str]]:
        """Returns the name of each button's word, and its classes, in the order in which they stand."""
        accept, decline = _STYLES[self.emphasis]
        controls = [("accept", accept)]
        if self.way == "layer" and not is_expanded:
            controls.append(("more", decline))
        elif self.way != "x" and not is_waiting:
            controls.append(("decline", "plain small" if self.way == "link" else decline))
        return controls[::-1] if self.order.endswith("reversed") else controls
