"""Chooses a model's syntax and coordinates from its name and its settings."""

import re
from contextlib import suppress
from dataclasses import dataclass

from pesterbox.agents.loading import load
from pesterbox.agents.replies import MALFORMED, validated
from pesterbox.agents.syntaxes import Coordinates, Syntax, View
from pesterbox.agents.syntaxes.json_actions import JsonActions
from pesterbox.agents.syntaxes.qwen import Qwen
from pesterbox.agents.syntaxes.ui_tars import UiTars
from pesterbox.errors import PesterboxError

SYNTAXES: dict[str, Syntax] = {"ui-tars": UiTars(), "qwen": Qwen(), "json": JsonActions()}

# Each pattern is matched against the model's name, in lower case and without its hyphens, underscores and spaces.
_FAMILIES: list[tuple[str, str, Coordinates | None]] = [
    (r"uitarsv?1\.?5", "ui-tars", "pixels"),
    (r"uitars(2|7|72)b(?!.*1\.5)", "ui-tars", "grid"),
    (r"uitars", "ui-tars", None),
    (r"qwen2\.?5vl", "qwen", "pixels"),
    (r"qwen3vl", "qwen", "grid"),
]


@dataclass(frozen=True)
class Choice:
    name: str
    syntax: Syntax
    coordinates: Coordinates
    patch_size: int


def choose(model: str, name: str | None, coordinates: Coordinates | None) -> Choice:
    """Takes whatever is not given from the model's name. Wrong coordinates miss silently, so they are never guessed."""
    families = _families_of(model)
    native = families[0][0] if families else "json"
    syntax = find_syntax(name or native)
    coordinates = coordinates or implied_coordinates(model, syntax)
    if not coordinates:
        raise PesterboxError(
            f"The name {model!r} doesn't say how the model gives points. Add ,coordinates=pixels if it gives pixels of "
            "the picture, as Qwen2.5-VL and UI-TARS-1.5 do, or ,coordinates=grid if it gives 0-1000 on each axis, "
            "as Qwen3-VL and UI-TARS 1 do."
        )
    patch_size = max(syntax.patch_size, SYNTAXES[native].patch_size) if coordinates == "pixels" else 1
    return Choice(name or native, syntax, coordinates, patch_size)


def implied_coordinates(model: str, syntax: Syntax) -> Coordinates | None:
    spaces = {space for _, space in _families_of(model) if space}
    return syntax.coordinates or (spaces.pop() if len(spaces) == 1 else None)


def _families_of(model: str) -> list[tuple[str, Coordinates | None]]:
    folded = re.sub(r"[-_ ]", "", model.lower())
    return [(family, space) for pattern, family, space in _FAMILIES if re.search(pattern, folded)]


def find_syntax(name: str) -> Syntax:
    if name in SYNTAXES:
        return SYNTAXES[name]
    if not all(name.rpartition(":")):
        raise PesterboxError(
            f"Unknown syntax {name!r}. Use {', '.join(SYNTAXES)}, or package.module:name for your own."
        )
    found = load(name, "syntax")
    try:
        syntax = found() if isinstance(found, type) else found
    except TypeError as error:
        raise PesterboxError(f"The syntax {name!r} can't be made: {error}") from None
    if not isinstance(syntax, Syntax):
        raise PesterboxError(f"The syntax {name!r} must be a subclass of pesterbox.agents.syntaxes.Syntax.")
    if syntax.coordinates not in (None, "pixels", "grid"):
        raise PesterboxError(f"The coordinates of the syntax {name!r} must be 'pixels', 'grid' or None.")
    return syntax


def likely_syntax(reply: str, view: View) -> str | None:
    """Names the built-in syntax in which the reply has valid actions, if there is one."""
    for name, syntax in SYNTAXES.items():
        with suppress(*MALFORMED):
            if validated(syntax.parse(reply, view)):
                return name
    return None
