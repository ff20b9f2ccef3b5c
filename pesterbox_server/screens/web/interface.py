"""Lays out and draws the parts of the browser's own interface, which follow Chromium's."""

from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import wrap
from typing import Protocol

from pesterbox.observations import Element
from pesterbox_server.screens.geometry import Box
from pesterbox_server.screens.web.field import Field
from pesterbox_server.screens.web.pen import BLUE, FAINT, INK, MUTED, WHITE, Pen, fitting, font

TOOLBAR_HEIGHT = 87
POPUP_BAR_HEIGHT = 68
FIELD_TEXT = 14
PALE_BLUE, GREY = "#d3e3fd", "#edf2fa"


@dataclass(frozen=True)
class Control:
    command: str
    box: Box
    index: int = 0
    """This says which tab, pop-up or download the control belongs to."""


class Part(Protocol):
    @property
    def box(self) -> Box: ...

    def controls(self) -> Iterator[Control]:
        """Yields the controls, topmost first."""

    def draw(self, pen: Pen) -> None: ...


def plain_address(url: str) -> str:
    """Returns the URL as an address bar shows it."""
    address = url.removeprefix("http://")
    return address.removesuffix("/") if address.count("/") == 1 else address


@dataclass(frozen=True)
class Toolbar:
    width: int
    titles: tuple[str, ...]
    active: int
    address: str | Field
    can_go_back: bool
    can_go_forward: bool
    has_downloads: bool

    @property
    def box(self) -> Box:
        return 0, 0, self.width, TOOLBAR_HEIGHT

    @property
    def address_box(self) -> Box:
        return 150, 46, self.width - 290, 34

    def caret_at(self, field: Field, x: float) -> int:
        """Returns where a click in the address bar puts the caret."""
        left, _, width, _ = self.address_box
        hidden = _scrolled_off(field, width)
        return hidden + fitting(field.text[hidden:], FIELD_TEXT, x - left + FIELD_TEXT / 4)

    def controls(self) -> Iterator[Control]:
        width = min(238, (self.width - 100) // len(self.titles))
        for index in range(len(self.titles)):
            left = 40 + index * width
            yield Control("close_tab", (left + width - 30, 9, 24, 24), index)
            yield Control("show_tab", (left, 6, width, 34), index)
        yield Control("new_tab", (46 + len(self.titles) * width, 7, 28, 28))
        for index, command in enumerate(("back", "forward", "reload")):
            yield Control(command, (6 + 36 * index, 46, 34, 34))
        yield Control("edit_address", self.address_box)
        if self.has_downloads:
            yield Control("list_downloads", (self.width - 116, 46, 34, 34))

    def draw(self, pen: Pen) -> None:
        pen.fill((0, 0, self.width, 40), PALE_BLUE)
        pen.fill((0, 40, self.width, 46), WHITE)
        pen.fill((0, 86, self.width, 1), "#e1e3e1")
        is_editing = isinstance(self.address, Field)
        pen.fill((118, 46, self.width - 244, 34), BLUE if is_editing else GREY, 17)
        pen.fill((120, 48, self.width - 248, 30), WHITE if is_editing else GREY, 15)
        pen.icon("globe", (124, 46, 24, 34))
        _draw_field(pen, self.address, self.address_box)
        icons = {"close_tab": "close", "new_tab": "add", "list_downloads": "download"}
        is_usable = {"back": self.can_go_back, "forward": self.can_go_forward}
        for control in reversed(list(self.controls())):
            if control.command == "show_tab":
                self._draw_tab(pen, control)
            elif control.command != "edit_address":
                colour = MUTED if is_usable.get(control.command, True) else FAINT
                pen.icon(icons.get(control.command, control.command), control.box, colour)

    def _draw_tab(self, pen: Pen, tab: Control) -> None:
        left, top, width, _ = tab.box
        if tab.index == self.active:
            pen.fill((left, top, width, 44 - top), WHITE, 10)
            pen.fill((left, 30, width, 14), WHITE)
        elif tab.index + 1 != self.active:
            pen.fill((left + width - 2, 13, 2, 16), "#a8c7fa")
        pen.icon("globe", (left + 8, top, 20, 30))
        pen.text(self.titles[tab.index], (left + 34, top, width - 66, 30), 12)


@dataclass(frozen=True)
class PopupBar:
    index: int
    page: Box
    title: str
    url: str

    @property
    def box(self) -> Box:
        left, top, width, _ = self.page
        return left, top - POPUP_BAR_HEIGHT, width, POPUP_BAR_HEIGHT

    def controls(self) -> Iterator[Control]:
        left, top, width, _ = self.box
        yield Control("close_popup", (left + width - 44, top, 44, 32), self.index)

    def draw(self, pen: Pen) -> None:
        left, top, width, height = self.box
        pen.fill((left - 1, top - 1, width + 2, height + self.page[3] + 2), "#8a94a6")
        pen.fill((left, top, width, 32), PALE_BLUE)
        pen.fill((left, top + 32, width, height - 33), GREY)
        pen.text(self.title, (left + 44, top, width - 88, 32), centred=True)
        pen.icon("close", next(self.controls()).box)
        pen.icon("globe", (left + 8, top + 32, 20, 35))
        pen.text(plain_address(self.url), (left + 34, top + 32, width - 44, 35), FIELD_TEXT)


@dataclass(frozen=True)
class FindBar:
    left: int
    field: str | Field
    is_found: bool

    @property
    def box(self) -> Box:
        return self.left, 84, 360, 44

    def controls(self) -> Iterator[Control]:
        yield Control("close_find", (self.left + 320, 90, 32, 32))
        yield Control("find", self.box)

    def draw(self, pen: Pen) -> None:
        pen.panel(self.box, 8)
        _draw_field(pen, self.field, (self.left + 14, 84, 220, 44))
        pen.text("" if self.is_found else "No results", (self.left + 246, 84, 70, 44), colour=MUTED)
        pen.icon("close", next(self.controls()).box)


@dataclass(frozen=True)
class DownloadList:
    left: int
    names: tuple[str, ...]

    @property
    def box(self) -> Box:
        return self.left, 84, 328, 56 + 40 * len(self.names)

    def controls(self) -> Iterator[Control]:
        for index in range(len(self.names)):
            yield Control("show_downloads", (self.left, 130 + 40 * index, 328, 40))

    def draw(self, pen: Pen) -> None:
        pen.panel(self.box)
        pen.text("Recent download history", (self.left + 20, 92, 290, 36), 16)
        for name, row in zip(self.names, self.controls(), strict=True):
            pen.icon("file", (self.left + 18, row.box[1], 20, 40))
            pen.text(name, (self.left + 48, row.box[1], 264, 40))


@dataclass(frozen=True)
class Dialog:
    middle: int
    title: str
    message: str
    accept: str = "OK"
    has_cancel: bool = False

    @property
    def box(self) -> Box:
        return self.middle - 224, TOOLBAR_HEIGHT - 3, 448, 130 + 20 * len(self._lines)

    def controls(self) -> Iterator[Control]:
        left, top, width, height = self.box
        if self.has_cancel:
            yield Control("cancel", (left + width - 180, top + height - 56, 76, 36))
        yield Control("accept", (left + width - 96, top + height - 56, 76, 36))

    def draw(self, pen: Pen) -> None:
        left, top, width, _ = self.box
        pen.panel(self.box)
        pen.text(self.title, (left + 20, top + 18, width - 40, 24), 16)
        for index, line in enumerate(self._lines):
            pen.text(line, (left + 20, top + 52 + 20 * index, width - 40, 20), colour=MUTED)
        for button in self.element.children:
            is_default = button.name == self.accept
            pen.fill(button.box, BLUE if is_default else PALE_BLUE, 18)
            pen.text(button.name, button.box, colour=WHITE if is_default else INK, centred=True)

    @property
    def element(self) -> Element:
        names = {"accept": self.accept, "cancel": "Cancel"}
        buttons = [
            Element(role="button", name=names[each.command], box=each.box, point=(each.box[0] + 38, each.box[1] + 18))
            for each in self.controls()
        ]
        return Element(role="alertdialog", name=self.title, box=self.box, children=buttons)

    @property
    def _lines(self) -> list[str]:
        return wrap(self.message, 60, max_lines=10)


def _scrolled_off(field: Field, width: int) -> int:
    return field.caret - fitting(field.text[: field.caret][::-1], FIELD_TEXT, width - 2 * FIELD_TEXT)


def _draw_field(pen: Pen, field: str | Field, box: Box) -> None:
    if isinstance(field, str):
        return pen.text(field, box, FIELD_TEXT)
    left, top, width, height = box
    hidden = _scrolled_off(field, width)
    shown = field.text[hidden:]
    start, end = (min(round(font(FIELD_TEXT).getlength(shown[: max(each - hidden, 0)])), width) for each in field.span)
    pen.fill((left + start, top + height // 2 - 9, max(end - start, 1), 18), "#a8c7fa" if field.selection else INK)
    return pen.text(shown, box, FIELD_TEXT)
