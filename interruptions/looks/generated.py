"""Generates looks. A kind has them if it has `KIND/parts/words.toml`, and `body.html` beside that."""

from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from interruptions.looks.design import PARTS, Design, Options
from interruptions.looks.files import container_file, data_of, files_of, lineage
from interruptions.looks.look import Entry, Look, Words
from interruptions.looks.written import looks_of

EXPAND = "expand"
"""The button that opens the second layer sends this, and no kind hears of it."""
DELAY = 5
SHARED = Path(__file__).with_name("parts")
WITH_ONE_BUTTON: Options = {"order": ("row", "stack"), "emphasis": ("accept",), "way": ("button",), "corner": ("none",)}


class KindParts(BaseModel, frozen=True, extra="forbid"):
    """This is what a kind gives to its generated looks."""

    choices: dict[str, str]
    """The buttons `accept` and, if there is one, `decline` send these."""
    without: dict[str, tuple[str, ...]] = {}
    """These options of these parts don't suit the kind."""
    explains_x: bool = False
    """An x that declines says so, as one that accepts always does, since nobody could be sure of it."""
    dismiss: tuple[str | Entry, ...] = ()
    """Without `decline`, a careful person takes these steps."""
    fall_for: tuple[str | Entry, ...] = ("{{ words.accept }}",)
    words: Words = {}
    wordings: dict[str, Words]

    @property
    def options(self) -> Options:
        possible = {**PARTS, **({} if "decline" in self.choices else WITH_ONE_BUTTON), "wording": tuple(self.wordings)}
        return {part: [one for one in each if one not in self.without.get(part, ())] for part, each in possible.items()}


class GeneratedLook(Look):
    design: Design
    parts: KindParts

    def with_words(self, context: Mapping[str, Any], trade: str) -> dict[str, Any]:
        whole, state = super().with_words(context, trade), context.get("state", {})
        words, choices = whole["words"], {**self.parts.choices, "more": EXPAND}
        layout = self.design.controls(is_expanded=bool(state.get(EXPAND)), is_waiting=bool(state.get("waits_until")))
        closing = "accept" if self.design.has_bait else "decline"
        return whole | {
            "design": self.design,
            "choices": choices,
            "controls": [(choices[name], words.get(name), classes) for name, classes in layout if name in choices],
            "x_choice": self.design.corner != "none" and choices[closing],
            "x_label": (self.design.has_bait or self.parts.explains_x) and words[closing],
        }


@cache
def parts_of(kind: Any) -> KindParts | None:
    data = data_of(lineage(kind)[1], "parts/words")
    return KindParts.model_validate(data) if data else None


@lru_cache(1024)
def generated_look(kind: Any, id: str) -> GeneratedLook | None:
    """Returns None unless the id spells a design that suits the kind."""
    if not (parts := parts_of(kind)) or len(values := id.split("_")) != len(Design._fields):
        return None
    design = Design(*values)
    if not (design.is_coherent and all(value in parts.options[part] for part, value in design._asdict().items())):
        return None
    templates = (SHARED / "frame.html", files_of(lineage(kind)[1], ".html", "parts/body")[-1])
    scopes = {
        ".layer.generated": SHARED / "frame.css",
        f"dialog.layer.in-{design.container}": container_file(design.container),
        f".layer.generated.as-{design.theme}": SHARED / "themes" / f"{design.theme}.css",
    }
    return GeneratedLook(
        id=id,
        classes=f"generated in-{design.container} as-{design.theme}",  # the id would tell which control is the bait
        container=design.container,
        words=looks_of(kind)[kind.looks[0]].words | parts.words | parts.wordings[design.wording],
        dismiss=parts.dismiss,
        fall_for=parts.fall_for,
        templates=tuple(file.read_text("utf-8") for file in templates),
        styles="".join(f"{scope} {{ {file.read_text('utf-8')} }}" for scope, file in scopes.items()),
        delay=DELAY if design.way == "delay" else 0,
        design=design,
        parts=parts,
    )
