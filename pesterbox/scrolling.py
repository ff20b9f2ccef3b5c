"""Works out how a `User` scrolls a touch screen."""

from collections.abc import Callable
from difflib import SequenceMatcher
from typing import Literal

from pesterbox.actions import Point
from pesterbox.looking import CUT, Name, dialogs_in, part_of
from pesterbox.observations import Element

Direction = Literal["up", "down", "left", "right"]
Locator = Callable[[Element], Element | None]
"""A locator finds a scroll area again in each new view of the page."""

HEADINGS: dict[Direction, Point] = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
ROUNDING = 2
MIN_SWIPE_PIXELS = 24
"""A shorter swipe might be taken for a tap."""


def scroll_areas(page: Element) -> list[Element]:
    """Lists what scrolls vertically, innermost and then largest first. An open dialog or sheet hides the rest."""
    for scope in (*reversed(dialogs_in(page)), page):
        if areas := [each for each in scope.walk() if each.overflow and each.point]:
            return sorted(areas, key=lambda area: (_holds_another(area), -area.box[2] * area.box[3]))
    return []


def area_in(name: Name | None, page: Element) -> Element | None:
    return next(iter(scroll_areas(part_of(page, name))), None)


def area_at(box: tuple[int, int, int, int], page: Element) -> Element | None:
    return next((area for area in scroll_areas(page) if area.box == box), None)


def has_more(area: Element | None, direction: int) -> bool:
    """Returns whether more is out of sight: below if `direction` is positive, and else above."""
    return bool(area and area.overflow and area.overflow[direction > 0] > ROUNDING)


def swipe_path(page: Element, start: Point, direction: Direction, pixels: int) -> list[Point]:
    """Returns the start and the end of a swipe, which stops at the screen's edge."""
    (x, y), (across, down), length = start, HEADINGS[direction], max(pixels, MIN_SWIPE_PIXELS)
    _, _, width, height = page.box
    return [start, (min(max(x + across * length, 0), width - 1), min(max(y + down * length, 0), height - 1))]


class ScrolledElements:
    """Collects the elements that pass through a scroll area. It tells them apart by place, as two may read alike."""

    def __init__(self, role: str) -> None:
        self._role = role
        self._seen: list[tuple[int, Element]] = []

    @property
    def elements(self) -> list[Element]:
        return [element for _, element in self._seen]

    def add(self, area: Element) -> list[str]:
        """Takes another view of the area, and returns the words of each element that is newly whole."""
        before = self.elements
        offset = area.overflow[0] if area.overflow else 0
        earlier = list(enumerate(self._seen))
        for element in (each for each in area.walk() if each.role == self._role):
            index = next((index for index, seen in earlier if _is_same(seen, (offset, element))), None)
            if index is None:
                self._seen.append((offset, element))
            elif joined := _joined(self._seen[index][1], element):
                self._seen[index] = offset, joined
            elif _completeness(element) > _completeness(self._seen[index][1]):
                self._seen[index] = offset, element
        fresh = (each for each in self.elements if not any(each is other for other in before))
        return [words for each in fresh if CUT not in (words := each.text or each.name)]


def _holds_another(area: Element) -> bool:
    return any(each.overflow for each in area.walk() if each is not area)


def _completeness(element: Element) -> tuple[int, int, int]:
    whole = [each for each in element.walk() if each.name_in_view is None]
    return element.name_in_view is None, len(whole), element.box[3]


def _joined(upper: Element, lower: Element) -> Element | None:
    """Puts together two views of a text that fits in neither, by the words that they share."""
    if not (upper.name_in_view and lower.name_in_view and upper.name.endswith(CUT)):
        return None
    first, second = upper.name.split()[:-1], lower.name.split()
    end, start, shared = SequenceMatcher(None, first, second, autojunk=False).find_longest_match()
    name = " ".join([*first[:end], *second[start:]])
    return lower.model_copy(update={"name": name, "name_in_view": name if CUT in name else None}) if shared else None


def _is_same(*sightings: tuple[int, Element]) -> bool:
    """Returns whether two sightings are of one element, whose top or bottom (or both, for text) may be cut off."""
    edges = [_edges(offset, element) for offset, element in sightings]
    left, right, top, bottom = (
        abs(first - second) <= ROUNDING for first, second in zip(edges[0], edges[1], strict=True)
    )
    overlap = min(edges[0][3], edges[1][3]) - max(edges[0][2], edges[1][2])
    is_one_text = all(each.role == "text" and each.name_in_view for _, each in sightings) and overlap > ROUNDING
    return left and right and (top or bottom or is_one_text)


def _edges(offset: int, element: Element) -> list[int]:
    left, top, width, height = element.box
    return [left, left + width, offset + top, offset + top + height]
