"""A brand is what a seed changes of a site's face: its name, its palette, its type and the order of its menus."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from typing import Self, TypeVar

from django.contrib.staticfiles import finders

from episodes.seeds import Seed

T = TypeVar("T")

TEXT_FONTS = ("Inter", "Lato", "Liberation Sans", "Open Sans", "Roboto")
HEADING_FONTS = (*TEXT_FONTS, "Charis SIL", "Roboto Slab")
MIN_HUE_SHIFT = 30
MEANINGFUL_COLOURS = ("--danger", "--success")


@dataclass(frozen=True)
class Brand:
    title: str
    hue_shift: int
    """Each colour of the palette turns by this many degrees. It keeps its lightness, and so its contrast."""
    font: str
    heading_font: str
    menu_seed: int

    @classmethod
    def draw(cls, seed: Seed, host: str, titles: Sequence[str]) -> Self:
        """Training seeds take every second title, and the other seeds the rest, so that they share no name."""
        stream = seed.stream(f"brand/{host}")
        return cls(
            title=stream.choice(titles[seed.is_for_training :: 2] or titles),
            hue_shift=stream.randint(MIN_HUE_SHIFT, 360 - MIN_HUE_SHIFT),
            font=stream.choice(TEXT_FONTS),
            heading_font=stream.choice(HEADING_FONTS),
            menu_seed=stream.getrandbits(32),
        )

    def in_menu_order(self, entries: Sequence[T]) -> list[T]:
        return Random(self.menu_seed).sample(entries, len(entries))

    def variables(self, stylesheet: str) -> str:
        """Returns the CSS declarations that override those of the site's stylesheet."""
        values = {name: f"oklch(from {own} l c calc(h + {self.hue_shift}))" for name, own in _palette(stylesheet)}
        values |= {"--font": f"'{self.font}', sans-serif", "--heading-font": f"'{self.heading_font}', sans-serif"}
        values |= {"--logo-filter": f"hue-rotate({self.hue_shift}deg)"}
        return " ".join(f"{name}: {value};" for name, value in values.items())


@cache
def _palette(stylesheet: str) -> list[tuple[str, str]]:
    """Returns the variables of the stylesheet's `:root` that are colours."""
    roots = re.findall(r"^:root \{([^}]*)", Path(str(finders.find(stylesheet))).read_text("utf-8"), re.MULTILINE)
    colours = re.findall(r"(--[\w-]+): (#[0-9a-fA-F]+);", "".join(roots))
    return [(name, colour) for name, colour in colours if name not in MEANINGFUL_COLOURS]
