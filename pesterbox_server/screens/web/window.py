"""Tracks a browser window's tabs, pop-ups and bars, and which of them has the keyboard."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from urllib.parse import urlsplit

from pesterbox_server.screens.geometry import Box
from pesterbox_server.screens.lockdown import NEW_TAB_PAGE
from pesterbox_server.screens.tracking import Tab
from pesterbox_server.screens.web.field import Field
from pesterbox_server.screens.web.interface import (
    POPUP_BAR_HEIGHT,
    TOOLBAR_HEIGHT,
    Dialog,
    DownloadList,
    FindBar,
    Part,
    PopupBar,
    Toolbar,
    plain_address,
)
from pesterbox_server.screens.web_rules import Size

MAX_PANES = 12
LISTED_DOWNLOADS = 8
MIN_POPUP_SIZE = 200


@dataclass(eq=False)
class Pane:
    """A pane is a tab or a pop-up. The workspace's tab has no page, and costs no memory, until it is first shown."""

    box: Box
    page: Tab | None = None
    history: list[int] = field(default_factory=list)
    place: int = 0
    """This is an index into `history`."""
    resends: dict[int, bool] = field(default_factory=dict)
    """Each entry that a form led to says whether a reload would send it again. Chromium forgets that on a reload."""
    picture: str = ""
    first_title: str = ""
    """It has this title until it has a page."""

    @property
    def url(self) -> str:
        return self.page.url if self.page else NEW_TAB_PAGE

    @property
    def title(self) -> str:
        return (self.page.title or plain_address(self.url)) if self.page else self.first_title

    @property
    def shows_a_forms_reply(self) -> bool:
        """DevTools does not give a page's method, but a form that is sent by GET leaves a query in the address."""
        return bool(self.history and "?" not in self.url and self.resends.get(self.history[self.place]))


def popup_box(features: list[str], screen: Size) -> Box | None:
    """Returns a pop-up's box, or None if `window.open` asked for no size, and so for a tab."""
    asked = {name: int(value) for name, _, value in (each.partition("=") for each in features) if value.isdecimal()}
    if not asked.keys() & {"width", "height"}:
        return None
    width = min(max(asked.get("width", screen.width), MIN_POPUP_SIZE), screen.width - 2)
    height = min(max(asked.get("height", screen.height), MIN_POPUP_SIZE), screen.height - POPUP_BAR_HEIGHT - 2)
    return (screen.width - width) // 2, (screen.height + POPUP_BAR_HEIGHT - height) // 2, width, height


class Window:
    def __init__(self, size: Size, workspace_name: str) -> None:
        self.size, self._workspace_name = size, workspace_name
        self.active = self.focused = self.new_tab()
        self.tabs = [self.active, self.new_tab()]
        self.popups: list[Pane] = []
        self.field: Field | None = None
        """This is being typed into the find bar if `is_finding`, and else into the address bar."""
        self.is_finding = False
        self.search_text: str | None = None
        """This is None while the find bar is closed."""
        self.is_found = True
        self.downloads: list[str] = []
        self.lists_downloads = False
        self.refused: str | None = None
        """This address was just typed, and is outside the sandbox."""
        self.resubmitting: Pane | None = None
        """Reloading this pane would send a form again, so the agent is being asked."""

    def new_tab(self) -> Pane:
        box = 0, TOOLBAR_HEIGHT, self.size.width, self.size.height - TOOLBAR_HEIGHT
        return Pane(box, first_title=f"Workspace | {self._workspace_name}")

    @property
    def panes(self) -> list[Pane]:
        return [*self.tabs, *self.popups]

    @property
    def shown(self) -> list[Pane]:
        """Lists the visible panes from back to front."""
        return [self.active, *self.popups]

    @property
    def asking(self) -> Pane | None:
        return next((pane for pane in self.panes if pane.page and pane.page.dialog), None)

    @property
    def dialog(self) -> Dialog | None:
        centred = partial(Dialog, self.size.width // 2)
        if (pane := self.asking) and pane.page and (question := pane.page.dialog):
            if question.name == "beforeunload":
                return centred("Leave site?", "Changes you made may not be saved.", "Leave", has_cancel=True)
            return centred(f"{urlsplit(pane.url).hostname} says", question.message, has_cancel=question.name != "alert")
        if self.resubmitting:
            warning = "Reloading this page sends its form again, which may repeat whatever that did."
            return centred("Confirm form resubmission", warning, "Continue", has_cancel=True)
        if self.refused is not None:
            return centred("This page is blocked", f"This browser may not reach {self.refused}")
        return None

    @property
    def toolbar(self) -> Toolbar:
        tab = self.active
        address = self.field if self.field and not self.is_finding else plain_address(tab.url)
        ways = tab.place > 0, tab.place + 1 < len(tab.history)
        titles = tuple(each.title for each in self.tabs)
        return Toolbar(self.size.width, titles, self.tabs.index(tab), address, *ways, bool(self.downloads))

    def layers(self) -> Iterator[Pane | Part]:
        """Yields everything that is visible, from back to front."""
        yield self.toolbar
        yield self.active
        if self.search_text is not None:
            text = self.field if self.field and self.is_finding else self.search_text
            yield FindBar(self.size.width - 480, text, self.is_found)
        for index, popup in enumerate(self.popups):
            yield PopupBar(index, popup.box, popup.title, popup.url)
            yield popup
        if self.lists_downloads:
            yield DownloadList(self.size.width - 410, tuple(self.downloads[::-1][:LISTED_DOWNLOADS]))
        if dialog := self.dialog:
            yield dialog

    def focus(self, pane: Pane) -> None:
        self.focused, self.field, self.is_finding = pane, None, False
        if pane in self.tabs and pane is not self.active:
            self.active, self.search_text = pane, None

    def remove(self, pane: Pane) -> None:
        if pane in self.popups:
            self.popups.remove(pane)
        else:
            index = self.tabs.index(pane)
            self.tabs.remove(pane)
            if pane is self.active and self.tabs:
                self.focus(self.tabs[min(index, len(self.tabs) - 1)])
        if pane is self.focused:
            self.focus(self.active)
