"""Finds the elements of a tree by their names."""

import re
from collections.abc import Iterator

from pesterbox.actions import Point
from pesterbox.observations import Element

Name = str | re.Pattern[str]

CUT = "…"
"""This stands for the words of a name that are not wholly in view."""
FIELD_ROLES = frozenset({"textbox", "searchbox", "spinbutton", "combobox"})
_SCOPE_ROLES = frozenset(
    {"row", "listitem", "article", "group", "radiogroup", "region", "form", "dialog", "alertdialog", "navigation"}
)


def one_of(*names: str) -> Name:
    return re.compile(f"^(?:{'|'.join(map(re.escape, names))})$")


def part_of(page: Element, name: Name | None) -> Element:
    part = page if name is None else next(named(page, name), None)
    assert part, f"Nothing in view is called {name!r}."
    return part


def point_of(element: Element) -> Point:
    assert element.point, f"{element.name!r} has no part that takes a click."
    return element.point


def has_role(element: Element, role: str | None) -> bool:
    match role:
        case None:
            return element.point is not None
        case "field":
            return element.role in FIELD_ROLES
        case "checkable":
            return element.checked is not None
    return element.role == role


def named(scope: Element, name: Name) -> Iterator[Element]:
    for element in scope.walk():
        if element.name == name if isinstance(name, str) else match_in(element, name):
            yield element


def match_in(element: Element, pattern: re.Pattern[str]) -> re.Match[str] | None:
    """Returns the first match that rests on no word that is out of sight."""
    if element.name_in_view is None:
        return pattern.search(element.name)
    return next((match for match in pattern.finditer(element.name) if match[0] and CUT not in match[0]), None)


def is_cut_short(element: Element, name: Name) -> bool:
    """Returns whether the element has this name, and part of the name is out of sight."""
    is_named = element.name == name if isinstance(name, str) else bool(name.search(element.name))
    return is_named and element.name_in_view is not None


def as_seen(element: Element) -> Element:
    """Copies a tree, with each name and value cut down to what is wholly in view."""
    name, value = element.name_in_view or element.name, element.value_in_view or element.value
    children = [as_seen(child) for child in element.children if (child.role, child.name_in_view) != ("text", CUT)]
    return element.model_copy(update={"name": name, "value": value, "children": children})


def smallest_scopes(scope: Element, name: Name) -> Iterator[Element]:
    """Yields the innermost rows, cards, sections and dialogs that hold an element of this name."""
    inner = [found for child in scope.children for found in smallest_scopes(child, name)]
    if inner:
        yield from inner
    elif scope.role in _SCOPE_ROLES and any(named(scope, name)):
        yield scope
