"""Puts a scripted person's action in words, from what the screen shows."""

import re
from textwrap import shorten

from pesterbox import actions
from pesterbox.observations import Element

MAX_QUOTE_LENGTH = 80
MAX_REASON_LENGTH = 1_000

_NOUNS = {
    **dict.fromkeys(("textbox", "searchbox", "spinbutton"), "field"),
    **{role: role for role in ("button", "link", "checkbox", "switch", "tab", "option", "slider")},
    "combobox": "list",
    "radio": "option",
    "menuitem": "menu item",
    "gridcell": "cell",
}


def quoted(text: str, length: int = MAX_QUOTE_LENGTH) -> str:
    words = " ".join(text.split())
    shortened = shorten(words, length, placeholder="…")
    return f"“{shortened if shortened != '…' else words[:length] + '…'}”"  # Japanese has no spaces to cut at


def called(element: Element) -> str:
    """Returns such as `the “Save” button`."""
    noun = _NOUNS.get(element.role)
    if not element.name:
        return f"the {noun or 'item'}"
    return f"the {quoted(element.name)} {noun}" if noun else quoted(element.name)


def headline(part: Element) -> str:
    """Returns its first heading, or else its first text that has a word."""
    worded = [each for each in part.walk() if each.role in ("heading", "text") and re.search(r"\w\w", each.name)]
    return min(worded, key=lambda each: each.role != "heading").name if worded else part.name


def reason(thoughts: list[str], action: actions.BaseAction, target: Element | None, *, is_touch: bool) -> str:
    """Returns the thoughts, and then one sentence that says what the action does."""
    is_scrolled = target and target.overflow and isinstance(action, actions.Drag)
    plan = _sentence(action, called(target) if target and not is_scrolled else "", is_touch)
    noticed, room = " ".join(dict.fromkeys(filter(None, thoughts))), MAX_REASON_LENGTH - len(plan) - 2
    return f"{noticed[:room]}{'…' * (len(noticed) > room)} {plan}".strip()


def _sentence(action: actions.BaseAction, target: str, is_touch: bool) -> str:
    match action:
        case actions.Click():
            return f"{_click_verb(action, is_touch)} {target or 'there'}."
        case actions.Drag(path=[(x, y), *_, (to_x, to_y)]):
            way = _direction(to_x - x, to_y - y)
            return f"Drag {target} {way}." if target else f"{'Swipe' if is_touch else 'Drag'} {way}."
        case actions.Scroll():
            return f"Scroll {_direction(action.dx, action.dy)}."
        case actions.Pinch():
            return f"Pinch {target or 'the screen'} {'open' if action.scale > 1 else 'closed'}."
        case actions.Type():
            enter = ", and press Enter" * action.text.endswith("\n")
            return f"Type {quoted(action.text)}{f' in {target}' if target else ''}{enter}."
        case actions.Key(keys="ctrl+a"):
            return f"Select what is in {target or 'the field'}, to replace it."
        case actions.Key(keys="ctrl+1" | "ctrl+2"):
            return f"Switch to the {'first' if action.keys == 'ctrl+1' else 'second'} tab."
        case actions.Key():
            return f"Press {action.keys}."
        case actions.Navigate():
            return f"Go to {action.url}."
        case actions.System():
            return f"Press {action.button.capitalize()}."
        case actions.Wait():
            return f"Wait {action.seconds:g} s."
        case actions.ReadFile():
            return f"Read {action.path}."
        case actions.WriteFile():
            return f"Write {quoted(action.text)} to {action.path}."
        case actions.AskUser():
            return "Ask the user."
        case actions.Finish():
            return "The job is done." if action.status == "done" else "It can’t be done as asked, so say why."
    return f"Move the pointer to {target or 'that place'}."


def _click_verb(click: actions.Click, is_touch: bool) -> str:
    if click.hold_ms:
        return "Touch and hold"
    verb = "tap" if is_touch else "click"
    return f"Right-{verb}" if click.button == "right" else f"Double-{verb}" if click.count > 1 else verb.capitalize()


def _direction(across: int, down: int) -> str:
    if abs(across) > abs(down):
        return "right" if across > 0 else "left"
    return "down" if down > 0 else "up"
