"""Finds the elements of a tree by their names."""

import re
from collections.abc import Iterator
from random import Random

from pesterbox.actions import Point
from pesterbox.observations import Element

Name = str | re.Pattern[str]

CUT = "…"
"""This stands for the words of a name that are not wholly in view."""
FIELD_ROLES = frozenset({"textbox", "searchbox", "spinbutton", "combobox"})
CONTROL_ROLES = FIELD_ROLES.union(
    ("button", "checkbox", "gridcell", "link", "menuitem", "option", "radio", "separator", "slider", "switch", "tab")
)
DIALOG_ROLES = ("dialog", "alertdialog")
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


def point_in(element: Element, page: Element, stream: Random) -> Point:
    """Draws a point that clicks the element, most often near its middle."""
    if element.area:
        left, top, width, height = element.area
        point = round(stream.triangular(left, left + width)), round(stream.triangular(top, top + height))
        # The area was probed only at its corners, and a smaller control may lie between them.
        if (control := control_at(page, point)) and control.box == element.box:
            return point
    return point_of(element)


def holds_point(element: Element, point: Point) -> bool:
    left, top, width, height = element.box
    return left <= point[0] < left + width and top <= point[1] < top + height


def control_at(page: Element, point: Point) -> Element | None:
    """Returns the smallest control whose box has the point."""
    controls = (each for each in page.walk() if each.role in CONTROL_ROLES and holds_point(each, point))
    return min(controls, key=lambda each: each.box[2] * each.box[3], default=None)


def dialogs_in(page: Element) -> list[Element]:
    return [each for each in page.walk() if each.role in DIALOG_ROLES]


def find_in(page: Element, name: Name, role: str | None, near: Name | None) -> Element | None:
    for scope in [page] if near is None else smallest_scopes(page, near):
        if found := [each for each in named(scope, name) if has_role(each, role)]:
            return min(found, key=lambda element: element.role in ("text", "heading"))
    return None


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
