"""Translates key chords from any vendor's spelling to W3C key values."""

import re
from pathlib import Path

from keysymdef import keysymdef

MODIFIERS = ("Control", "Shift", "Alt", "Meta")
UNIDENTIFIED = "Unidentified"

_SPELLINGS = {
    "Control": "ctrl ctl control_l control_r ctrl_l ctrl_r controlleft controlright ctrlleft ctrlright",
    "Shift": "shift_l shift_r shiftleft shiftright",
    "Alt": "option opt alt_l alt_r altleft altright optionleft optionright",
    "Meta": "cmd command super win windows super_l super_r meta_l meta_r metaleft metaright winleft winright "
    "os osleft osright hyper hyper_l hyper_r",
    "Enter": "return kp_enter numpadenter iso_enter linefeed",
    "Escape": "esc",
    "Tab": "kp_tab",
    "Backspace": "numpadbackspace",
    "Delete": "del kp_delete",
    "Insert": "ins kp_insert",
    "Home": "kp_home",
    "End": "kp_end",
    "PageUp": "pgup prior kp_prior kp_page_up",
    "PageDown": "pgdn next kp_next kp_page_down",
    **{f"Arrow{side}": f"{side} kp_{side}" for side in ("Up", "Down", "Left", "Right")},
    "CapsLock": "",
    "ContextMenu": "menu apps",
    "PrintScreen": "prtsc prtscr",
    "AudioVolumeUp": "volume_up XF86AudioRaiseVolume",
    "AudioVolumeDown": "volume_down XF86AudioLowerVolume",
    "AudioVolumeMute": "volume_mute XF86AudioMute",
    " ": "spacebar kp_space",
    "+": "kp_add numpadadd add",
    "-": "kp_subtract numpadsubtract subtract",
    "*": "kp_multiply numpadmultiply numpadstar multiply",
    "/": "kp_divide numpaddivide divide",
    "=": "equals kp_equal numpadequal",
    ",": "kp_separator numpadcomma separator",
    ".": "kp_decimal numpaddecimal decimal",
    "#": "numpadhash",
    "(": "numpadparenleft",
    ")": "numpadparenright",
    "\\": "intlbackslash intlro",
    "¥": "intlyen",
    "'": "quote",
    "`": "backquote",
    **{f"F{number}": f"kp_f{number}" if number <= 4 else "" for number in range(1, 36)},
    **{digit: f"digit{digit} kp_{digit} numpad{digit} num{digit}" for digit in "0123456789"},
    **{letter: f"key{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"},
    # These keysyms are newer than the `keysymdef` package.
    **{"\u0300": "combining_grave", "\u0301": "combining_acute", "\u0303": "combining_tilde"},
    **{"\u0309": "combining_hook", "\u0323": "combining_belowdot"},
}
# Each of these keys is sent as the chord that does its job, so that it works on every screen.
_CHORDS = {
    ("Shift", "Tab"): "iso_left_tab",
    ("Control", "c"): "copy XF86Copy",
    ("Control", "x"): "cut XF86Cut",
    ("Control", "v"): "paste XF86Paste",
    ("Control", "z"): "undo",
    ("Control", "Shift", "z"): "redo",
    ("Control", "f"): "find",
    ("Alt", "ArrowLeft"): "browserback XF86Back",
    ("Alt", "ArrowRight"): "browserforward XF86Forward",
    ("F5",): "browserrefresh XF86Refresh XF86Reload",
}
_OTHER_W3C_KEYS = Path(__file__).with_name("w3c_keys.txt").read_text("utf-8").split()
"""These key values and codes, such as `MediaPlay`, mean nothing to a page of text."""

_CHARACTERS = {keysym: chr(code_point) for _, keysym, code_point in keysymdef if code_point}
_KEYSYM_CHARACTERS = {name: _CHARACTERS[keysym] for name, keysym, _ in keysymdef if keysym in _CHARACTERS}
"""These names are matched exactly first, since `Aring` and `aring` are different keys."""


def _fold(name: str) -> str:
    return name.lower().replace("_", "")


_KEYS: dict[str, tuple[str, ...]] = {
    **{_fold(name): (UNIDENTIFIED,) for name, _, _ in keysymdef},
    **{_fold(name): (name,) for name in _OTHER_W3C_KEYS},
    **{_fold(name): (_KEYSYM_CHARACTERS[name],) for name in sorted(_KEYSYM_CHARACTERS)},  # lower case wins
    **{_fold(spelling): (name,) for name, others in _SPELLINGS.items() for spelling in (name, *others.split())},
    **{_fold(spelling): chord for chord, spellings in _CHORDS.items() for spelling in spellings.split()},
}


def _keys_named(spelling: str) -> tuple[str, ...]:
    if code_point := re.fullmatch("U([0-9A-Fa-f]{4,5})", spelling):
        spelling = chr(int(code_point[1], 16))
    if len(spelling) == 1 and spelling.isprintable():
        return (spelling.lower() if spelling.isascii() else spelling,)
    if character := _KEYSYM_CHARACTERS.get(spelling):
        return (character,)
    if keys := _KEYS.get(_fold(spelling)):
        return keys
    if re.fullmatch(r"(?i)XF86\w+", spelling):
        return (UNIDENTIFIED,)
    raise ValueError(f"unknown key {spelling!r}; use a name such as Enter or ctrl+a, and `type` for text")


def modifier_name(spelling: str) -> str:
    name, *others = _keys_named(spelling)
    if others or name not in MODIFIERS:
        raise ValueError(f"{spelling!r} is not a modifier; choose from ctrl, shift, alt and meta")
    return name


def parse_chord(chord: str) -> list[str]:
    """Turns `"CTRL+Page_Down"` into `["Control", "PageDown"]`. Only a letter that stands alone keeps its case."""
    if len(chord) == 1 and chord.isalpha():
        return [chord]
    parts = re.split(r"(?<=[^+])\+", chord)
    return list(dict.fromkeys(key for part in parts for key in _keys_named(part.strip() or part)))
