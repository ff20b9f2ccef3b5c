"""Holds what the built-in syntaxes share."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from pesterbox import actions
from pesterbox.keys import parse_chord

QWEN_PATCH_SIZE = 28
"""Qwen2.5-VL, and UI-TARS-1.5 which is built on it, see a picture that has been resized to multiples of this."""
NO_LAUNCHER = "apps can't be opened by name here; go to the home screen and tap the app"

_JSON_START = re.compile(r"(?:\[\s*)?\{\s*[\"']")
_KEY_NAMES = {"Control": "ctrl", "Meta": "cmd", "Escape": "esc", " ": "space"}


def json_objects(text: str) -> Iterator[Any]:
    """Yields each JSON object in the text, whether it stands alone or in a list."""
    position = 0
    while start := _JSON_START.search(text, position):
        try:
            value, position = json.JSONDecoder(strict=False).raw_decode(text, start.start())
        except ValueError as error:
            raise ValueError(f"the JSON can't be read ({error})") from None
        yield from value if isinstance(value, list) else [value]


def key_names(chord: str) -> list[str]:
    """Spells a chord's keys as PyAutoGUI does, which is how these models learnt them."""
    names = (_KEY_NAMES.get(key, key) for key in parse_chord(chord))
    return [name if len(name) == 1 else name.removeprefix("Arrow").lower() for name in names]


def as_keystrokes(listed: Sequence[actions.Action], *, has_touch: bool) -> Iterator[actions.Action]:
    """Replaces the browser's own actions with the keys that a person would use for them."""
    for action in listed:
        match action:
            case actions.Navigate(url=url):
                yield from (actions.Key(keys="ctrl+l"), actions.Type(text=f"{url}\n"))
            case actions.System(button=button, screen=screen) if screen == "browser" or not has_touch:
                if button not in ("back", "forward"):
                    raise unwritable(action)
                yield actions.Key(keys="alt+Left" if button == "back" else "alt+Right")
            case _:
                yield action


def unwritable(action: actions.Action) -> ValueError:
    return ValueError(f"This syntax can't express {action!r}.")
