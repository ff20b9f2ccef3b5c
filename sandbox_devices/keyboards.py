"""Lays out the on-screen keyboards. Each has a page of letters and two of symbols."""

from dataclasses import dataclass
from functools import cache

from django.template.loader import render_to_string


@dataclass(frozen=True)
class Page:
    name: str
    label: str
    """The key that leads to this page says this."""
    rows: tuple[str, ...]
    beside_space: tuple[str, str] = ("", "")


@dataclass(frozen=True)
class Keyboard:
    letters: Page
    symbols: Page
    more: Page
    space: str = ""
    enter: str = ""
    """Without a word, the key has an arrow."""


_LETTERS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
KEYBOARDS = {
    "android": Keyboard(
        Page("letters", "ABC", ("1234567890", *_LETTERS), (",", ".")),
        Page("symbols", "?123", ("1234567890", "@#£_&-+()/", "*\"':;!?"), (",", ".")),
        Page("more", "= \\ <", ("~`|•√Π÷×¶∆", "$¢€¥^°={}\\", "%©®™℅[]"), ("<", ">")),
    ),
    "ios": Keyboard(
        Page("letters", "ABC", _LETTERS),
        Page("symbols", "123", ("1234567890", '-/:;()£&@"', ".,?!'")),
        Page("more", "#+=", ("[]{}#%^*+=", "_\\|~<>€$¥•", ".,?!'")),
        space="space",
        enter="return",
    ),
}


@cache
def draw_keyboard(system: str) -> str:
    keys = KEYBOARDS[system]
    # Each page comes with the page that its bottom key leads to, and the one that its key in place of Shift does.
    pages = [
        (keys.letters, keys.symbols, None),
        (keys.symbols, keys.letters, keys.more),
        (keys.more, keys.letters, keys.symbols),
    ]
    return render_to_string("device/keyboard.html", {"keyboard": keys, "pages": pages})
