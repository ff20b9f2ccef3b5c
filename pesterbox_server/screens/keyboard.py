"""Turns key chords into the parameters of `Input.dispatchKeyEvent`."""

from collections.abc import Iterator, Sequence

from pesterbox_server.screens.devtools import Message

_MODIFIER_BITS = {"Alt": 1, "Control": 2, "Meta": 4, "Shift": 8}
_KEY_CODES = {
    **{"Backspace": 8, "Tab": 9, "Enter": 13, "Shift": 16, "Control": 17, "Alt": 18, "CapsLock": 20, "Escape": 27},
    **{" ": 32, "PageUp": 33, "PageDown": 34, "End": 35, "Home": 36, "Insert": 45, "Delete": 46, "Meta": 91},
    **{"ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40},
    **{character: ord(character.upper()) for character in "abcdefghijklmnopqrstuvwxyz0123456789"},
}
# Named outright, since what a chord means to Chromium depends on the host's system.
_COMMANDS = {"a": "selectAll", "c": "copy", "v": "paste", "x": "cut", "z": "undo"}
_SHIFTED = dict(zip("`1234567890-=[]\\;',./", '~!@#$%^&*()_+{}|:"<>?', strict=True))


def key_events(chord: Sequence[str]) -> Iterator[Message]:
    for count in range(1, len(chord) + 1):
        yield _event("keyDown", chord[count - 1], chord[:count])
    for count in reversed(range(len(chord))):
        yield _event("keyUp", chord[count], chord[:count])


def typed_by(chord: Sequence[str]) -> str:
    return str(_event("keyDown", chord[-1], chord).get("text", ""))


def modifier_bits(held: Sequence[str]) -> int:
    return sum(bit for name, bit in _MODIFIER_BITS.items() if name in held)


def _event(kind: str, key: str, held: Sequence[str]) -> Message:
    is_character = len(key) == 1
    code = _KEY_CODES.get(key.lower() if is_character else key, 0)
    modifiers = modifier_bits(held)
    shown = _SHIFTED.get(key, key.upper()) if is_character and "Shift" in held else key
    event: Message = {"type": kind, "key": shown, "windowsVirtualKeyCode": code, "modifiers": modifiers}
    if kind == "keyUp" or "Alt" in held:
        return event
    if "Control" in held or "Meta" in held:
        return event | {"commands": [_COMMANDS[shown]] if shown in _COMMANDS else []}
    return event | {"text": shown if is_character else "\r" if key == "Enter" else ""}
