"""Maps the chords that the browser keeps for itself to the commands of its controls."""

from pesterbox.keys import parse_chord

_CHORDS = {
    ("back", 0): "alt+Left",
    ("forward", 0): "alt+Right",
    ("reload", 0): "F5 ctrl+F5 ctrl+r ctrl+shift+r",
    ("edit_address", 0): "ctrl+l alt+d F6",
    ("find", 0): "ctrl+f F3",
    ("new_tab", 0): "ctrl+t ctrl+n",
    ("close", 0): "ctrl+w ctrl+F4",
    ("cycle_tabs", 1): "ctrl+Tab ctrl+PageDown",
    ("cycle_tabs", -1): "ctrl+shift+Tab ctrl+PageUp",
    ("show_downloads", 0): "ctrl+j",
    ("show_tab", -1): "ctrl+9",
    **{("show_tab", index): f"ctrl+{index + 1}" for index in range(8)},
}
SHORTCUTS = {frozenset(parse_chord(chord)): command for command, chords in _CHORDS.items() for chord in chords.split()}
