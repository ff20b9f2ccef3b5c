"""Chooses the wrong clicks of a demonstration. Each is one that a model makes, and that can be put right."""

from collections.abc import Iterable, Iterator
from math import dist
from random import Random
from typing import Literal, NamedTuple

from pesterbox.actions import Point
from pesterbox.looking import CONTROL_ROLES, DIALOG_ROLES, holds_point, point_in, point_of
from pesterbox.observations import Element

MISS_PIXELS = (4, 16)
MARGIN = (64, 24)
MAX_NEIGHBOUR_DISTANCE = 250
Sort = Literal["miss", "link", "field", "checkbox", "row"]


class Slip(NamedTuple):
    sort: Sort
    point: Point
    hit: Element | None = None
    """This is what takes the click. A miss lands beside the target, on nothing."""


def slips_of_a_mouse(page: Element, target: Element, stream: Random) -> Iterator[Slip]:
    around = _ancestors(page, target)
    dialog = next((each for each in reversed(around) if each.role in DIALOG_ROLES), None)
    if _has_something_open(page) and not dialog:
        return
    if target.role in ("button", "link") and (point := _beside(target, page, dialog or page, around, stream)):
        yield Slip("miss", point)
    if dialog:
        return
    # Only a menu's links are sure to lead to a page and do nothing else.
    menu = next((each for each in reversed(around) if each.role == "navigation"), None)
    if menu and target.role == "link":
        yield from _on_a_neighbour("link", target, menu.walk(), page, stream)
    elif target.role in ("textbox", "checkbox"):
        sort: Sort = "field" if target.role == "textbox" else "checkbox"
        yield from _on_a_neighbour(sort, target, page.walk(), page, stream)


def slips_of_a_finger(page: Element, target: Element, stream: Random, *, is_row: bool) -> Iterator[Slip]:
    """A finger has no near miss, since a touch screen gives a tap to the nearest control."""
    if _has_something_open(page):
        return
    if is_row:
        rows = (each for each in page.walk() if each.box[::2] == target.box[::2])
        yield from _on_a_neighbour("row", target, rows, page, stream)
    elif target.role == "textbox":
        yield from _on_a_neighbour("field", target, page.walk(), page, stream)


def _has_something_open(page: Element) -> bool:
    """A stray click would close it."""
    return any(each.role in ("menu", "listbox", *DIALOG_ROLES) for each in page.walk())


def _ancestors(scope: Element, target: Element) -> list[Element]:
    """Returns those that hold the target, the outermost first."""
    holder = next((child for child in scope.children if any(each is target for each in child.walk())), None)
    return [scope, *_ancestors(holder, target)] if holder else []


def _on_a_neighbour(
    sort: Sort, target: Element, among: Iterable[Element], page: Element, stream: Random
) -> Iterator[Slip]:
    """Yields a click on the nearest control of the target's role, if there is one."""
    alike = (each for each in among if each.role == target.role and each.name != target.name and each.point)
    whole = [each for each in alike if each.name and each.name_in_view is None]
    nearest = min(whole, key=lambda each: dist(point_of(each), point_of(target)), default=None)
    if nearest and dist(point_of(nearest), point_of(target)) <= MAX_NEIGHBOUR_DISTANCE:
        yield Slip(sort, point_in(nearest, page, stream), nearest)


def _beside(target: Element, page: Element, within: Element, around: list[Element], stream: Random) -> Point | None:
    """Returns a point just off the target, and well away from any other control, text or picture."""
    left, top, width, height = target.box
    (x, y), gap = point_of(target), stream.randint(*MISS_PIXELS)
    points = [(x, top - gap), (x, top + height + gap), (left - gap, y), (left + width + gap, y)]
    holders = [each for each in around if each.role not in CONTROL_ROLES]
    own = {id(each) for each in (*holders, *target.walk())}
    others = [each for each in page.walk() if id(each) not in own]
    inside = (point for point in points if holds_point(within, point))
    free = [point for point in inside if not any(_is_near(each, point) for each in others)]
    return stream.choice(free) if free else None


def _is_near(element: Element, point: Point) -> bool:
    """A label takes clicks beyond its words, and furthest on the side that has its icon."""
    (left, top, width, height), (across, down) = element.box, MARGIN
    return -across <= point[0] - left <= width + across and -down <= point[1] - top <= height + down
