"""Controls a browser with no X server. Input goes to a page, or to the interface that is drawn around the pages."""

import asyncio
import json
from typing import Self

from pesterbox import actions
from pesterbox.keys import MODIFIERS
from pesterbox.messages import ViewOptions
from pesterbox.observations import Element
from pesterbox_server.screens.controller import ClosedByAgent, ControllerFault, RawScreenshot, starting
from pesterbox_server.screens.devtools import Message
from pesterbox_server.screens.geometry import is_inside
from pesterbox_server.screens.headless import HeadlessController
from pesterbox_server.screens.keyboard import key_events, typed_by
from pesterbox_server.screens.lockdown import NEW_TAB_PAGE
from pesterbox_server.screens.sandbox import Sandbox
from pesterbox_server.screens.shared_browser import SharedBrowser
from pesterbox_server.screens.tracking import Tab
from pesterbox_server.screens.web.composing import compose_screenshot
from pesterbox_server.screens.web.field import Field
from pesterbox_server.screens.web.interface import Control, Dialog, DownloadList, Part, plain_address
from pesterbox_server.screens.web.shortcuts import SHORTCUTS
from pesterbox_server.screens.web.window import MAX_PANES, Pane, Window, popup_box
from pesterbox_server.screens.web_rules import DEFAULT_SIZE, Size, web_refusal

# After a redirect, or once the page has replaced its entry in the history, a reload is a GET.
_RELOADS_BY_GET = "performance.getEntriesByType('navigation')[0]?.redirectCount || !!history.state"


class HeadlessBrowser(HeadlessController):
    def __init__(self, home: str, size: Size, workspace_name: str) -> None:
        super().__init__("browser")
        self._home, self._size = home, size
        self._window = Window(size, workspace_name)
        self._awaited: Pane | None = self._window.active
        """The page that is being opened belongs to this pane."""
        self._pressed: Pane | Control | None = None
        self._clipboard = ""

    @classmethod
    async def open(
        cls,
        browser: SharedBrowser,
        sandbox: Sandbox,
        home: str,
        size: Size = DEFAULT_SIZE,
        workspace_name: str = "Files",
    ) -> Self:
        controller = cls(home, size, workspace_name)
        async with starting(controller):
            await controller._launch(browser, sandbox, home)
        return controller

    def refusal(self, action: actions.ScreenAction) -> tuple[str, str] | None:
        return web_refusal(action, self._size, self.sandbox)

    async def capture(self, view: ViewOptions) -> RawScreenshot:
        window = self._window
        async with self._translating_errors():
            await asyncio.gather(*map(self._refresh, window.shown))
            tree = await self._tree() if view.tree else None
        self._health.note_screenshot()
        layers = list(window.layers())
        shot = await asyncio.to_thread(compose_screenshot, layers, self._size, view.format, tree)
        return RawScreenshot(shot, window.focused.url)

    async def skip_capture(self) -> None:
        async with self._translating_errors():
            await asyncio.gather(*map(self._read_history, self._window.shown))  # the toolbar's buttons depend on it
        self._health.note_screenshot()

    # Pages

    def _prepare(self, page: Tab) -> None:
        window, pane, self._awaited = self._window, self._awaited, None
        if not pane:
            if len(window.panes) >= MAX_PANES:
                self._tabs.devtools.send("Target.closeTarget", targetId=page.target)
                return
            box = popup_box(page.features or [], self._size)
            pane = Pane(box) if box else window.new_tab()
            (window.popups if box else window.tabs).append(pane)
            if page.features is not None:  # or else a middle click opened it, behind
                window.focus(pane)
        pane.page = page
        self._emulate(page, *pane.box[2:])

    async def _settle(self) -> None:
        await self._settle_pages()
        window = self._window
        window.downloads = self._tabs.downloads
        for pane in window.panes:
            if pane.page and pane.page.session not in self._tabs.all:
                window.remove(pane)
        if not window.tabs:
            raise ClosedByAgent
        if asking := window.asking:
            window.focus(asking)
        elif not window.active.page:
            self._awaited = window.active
            await self._load(await self._tabs.open(), NEW_TAB_PAGE)

    async def _refresh(self, pane: Pane) -> None:
        if pane.page and self._window.asking:
            pane.picture = await self._tabs.last_frame(pane.page) or pane.picture
        elif pane.page:
            try:
                pane.picture, _ = await asyncio.gather(self._screenshot(pane.page, "png"), self._read_history(pane))
            except ControllerFault:
                if not pane.page.unavailable.is_set():  # or else it has just closed itself, or put up a dialog
                    raise

    async def _read_history(self, pane: Pane) -> None:
        if pane.page and (history := await self._tabs.ask(pane.page, "Page.getNavigationHistory")):
            pane.history, pane.place = [entry["id"] for entry in history["entries"]], history["currentIndex"]
            submitted = {entry["id"]: True for entry in history["entries"] if entry["transitionType"] == "form_submit"}
            pane.resends = submitted | pane.resends
            if pane.shows_a_forms_reply and await self._run_script(pane, _RELOADS_BY_GET):
                pane.resends[pane.history[pane.place]] = False

    async def _tree(self) -> Element:
        pane, layers = self._window.focused, list(self._window.layers())
        if dialog := self._window.dialog:
            return Element(role="document", box=(0, 0, *self._size), children=[dialog.element])
        covered = [layer.box for layer in layers[layers.index(pane) + 1 :]]
        tree = pane.page and await self._tabs.tree(pane.page, covered, origin=pane.box[:2])
        return Element.model_validate(tree) if tree else Element(role="document", box=pane.box)

    def _send_command(self, pane: Pane, method: str, **params: object) -> None:
        """Sends a command and awaits no reply, which would wait for the agent to answer a leave-page dialog."""
        if pane.page:
            self._tabs.devtools.send(method, pane.page.session, **params)

    async def _run_script(self, pane: Pane, script: str) -> object:
        return await self._tabs.evaluate(pane.page, script) if pane.page else None

    # Input

    async def _act(self, action: actions.ScreenAction) -> None:
        match action:
            case actions.Navigate() | actions.System() if self._window.asking:
                pass
            case actions.Navigate():
                self._go_to(self._window.focused, action.url)
            case actions.System(button="home"):
                self._go_to(self._window.focused, self._home)
            case actions.System():
                self._window.resubmitting = None
                await self._command(action.button)
            case _:
                await self._use_mouse(action)

    async def _point(self, event: Message) -> None:
        window, kind, x, y = self._window, event["type"], event["x"], event["y"]
        layer = next(each for each in reversed(list(window.layers())) if is_inside(each.box, x, y))
        target = None if window.dialog and not isinstance(layer, Dialog) else _target_in(layer, x, y)
        if kind == "mousePressed":
            self._pressed = target
            is_toggling = isinstance(target, Control) and target.command == "list_downloads"
            window.lists_downloads &= is_toggling or isinstance(layer, DownloadList)
            if isinstance(target, Pane):
                window.focus(target)
        held = self._pressed
        if kind == "mouseReleased":
            self._pressed = None
        if isinstance(pane := held or target, Pane) and pane.page:
            await self._send(pane.page, "dispatchMouseEvent", [event | {"x": x - pane.box[0], "y": y - pane.box[1]}])
        elif kind == "mouseReleased" and isinstance(target, Control) and target == held:
            await self._click(target, event)

    async def _click(self, control: Control, event: Message) -> None:
        window = self._window
        is_editing = window.field and not window.is_finding
        if event["button"] == "middle" and control.command == "show_tab":
            await self._command("close_tab", control.index)
        elif control.command == "edit_address" and window.field and is_editing and event["clickCount"] == 1:
            window.field = window.field.moved(window.toolbar.caret_at(window.field, event["x"]))
        elif event["button"] == "left":
            if control.command in ("back", "forward", "reload"):
                window.focus(window.active)
            await self._command(control.command, control.index)

    async def _press(self, chord: list[str]) -> None:
        window = self._window
        window.lists_downloads = False
        if window.dialog:
            if chord in (["Enter"], [" "], ["Escape"]):
                await self._command("cancel" if chord == ["Escape"] else "accept")
        elif command := SHORTCUTS.get(frozenset(chord)):
            await self._command(*command)
        elif window.field:
            await self._edit(window.field, chord)
        elif page := window.focused.page:
            # Each site keeps what was copied apart from the others, so it is carried across.
            uses_clipboard = len(chord) > 1 and chord[-1] in ("c", "x", "v", "Insert")
            if uses_clipboard:
                await self._run_script(window.focused, f"window.useClipboard?.({json.dumps(self._clipboard)})")
            await self._send(page, "dispatchKeyEvent", key_events(chord))
            if uses_clipboard:
                copied = await self._run_script(window.focused, "window.useClipboard?.()")
                self._clipboard = str(copied or self._clipboard)

    async def _write(self, text: str) -> None:
        window = self._window
        if window.field:
            await self._change(window.field.written(text))
        elif window.focused.page and not window.dialog:
            await self._write_in(window.focused.page, text)

    async def _edit(self, field: Field, chord: list[str]) -> None:
        window, modifiers = self._window, set(chord) & set(MODIFIERS)
        match chord:
            case [*_, "Enter"] if window.is_finding:
                await self._find(backwards="Shift" in modifiers)
            case [*_, "Enter"]:
                self._go_to(window.active, field.text)
            case ["Escape"] | ["Tab"]:
                await self._command("close_find")
            case ["Control", "c" | "x" as key]:
                self._clipboard = field.selection or self._clipboard
                await self._change(field.written("") if key == "x" else field)
            case ["Control", "v"]:
                await self._change(field.written(self._clipboard))
            case _:
                text = typed_by(chord)
                await self._change(field.written(text) if text else field.pressed(modifiers, chord[-1]))

    async def _change(self, field: Field) -> None:
        window = self._window
        window.field = field
        if window.is_finding and field.text != window.search_text:
            window.search_text = field.text
            await self._run_script(window.active, "getSelection().removeAllRanges()")
            await self._find()

    # Commands

    async def _command(self, command: str, index: int = 0) -> None:
        window, pane = self._window, self._window.focused
        match command:
            case "back" | "forward":
                await self._read_history(pane)
                if 0 <= (place := pane.place + (1 if command == "forward" else -1)) < len(pane.history):
                    self._send_command(pane, "Page.navigateToHistoryEntry", entryId=pane.history[place])
            case "reload":
                await self._read_history(pane)
                if pane.shows_a_forms_reply:
                    window.resubmitting = pane
                else:
                    self._send_command(pane, "Page.reload")
            case "edit_address":
                window.focus(window.active)
                window.field = Field.selecting(plain_address(window.active.url))
            case "find":
                window.focus(window.active)
                window.search_text = window.search_text or ""
                window.field, window.is_finding = Field.selecting(window.search_text), True
            case "close_find":
                window.search_text, window.is_found = None, True
                window.focus(window.active)
            case "show_tab" if index < len(window.tabs):
                await self._show(window.tabs[index])
            case "cycle_tabs":
                await self._show(window.tabs[(window.tabs.index(window.active) + index) % len(window.tabs)])
            case "new_tab":
                await self._add_tab(NEW_TAB_PAGE)
                window.field = Field()
            case "show_downloads":
                window.lists_downloads = False
                await self._add_tab(f"{NEW_TAB_PAGE}Downloads/")
            case "list_downloads":
                window.lists_downloads = not window.lists_downloads
            case "close":
                await self._close(pane)
            case "close_tab" | "close_popup":
                await self._close((window.tabs if command == "close_tab" else window.popups)[index])
            case "accept" | "cancel":
                resubmitting, window.resubmitting, window.refused = window.resubmitting, None, None
                if resubmitting and command == "accept":
                    self._send_command(resubmitting, "Page.reload")
                elif (asking := window.asking) and asking.page:
                    await self._tabs.answer(asking.page, accept=command == "accept")

    def _go_to(self, pane: Pane, typed: str) -> None:
        url = self.sandbox.address(typed)
        self._window.resubmitting = None
        self._window.focus(pane)
        self._window.refused = None if url else typed.strip() or None
        if url:
            self._window.search_text = None
            self._send_command(pane, "Page.navigate", url=url, transitionType="typed")

    async def _show(self, tab: Pane) -> None:
        if was_hidden := tab is not self._window.active:
            self._window.active.picture = ""
        self._window.focus(tab)
        if was_hidden:  # Chromium takes every headless page for visible
            await self._run_script(tab, "document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))")

    async def _add_tab(self, url: str) -> None:
        if len(self._window.panes) < MAX_PANES:
            self._window.tabs.append(tab := self._window.new_tab())
            self._awaited = tab
            await self._load(await self._tabs.open(), url)
            self._window.focus(tab)

    async def _close(self, pane: Pane) -> None:
        if pane.page:
            await self._tabs.close_page(pane.page)
        else:
            self._window.remove(pane)

    async def _find(self, *, backwards: bool = False) -> None:
        window = self._window
        script = f"find(...{json.dumps([window.search_text, False, backwards, True])})"
        window.is_found = bool(await self._run_script(window.active, script)) or not window.search_text


def _target_in(layer: Pane | Part, x: float, y: float) -> Pane | Control | None:
    if isinstance(layer, Pane):
        return layer
    return next((control for control in layer.controls() if is_inside(control.box, x, y)), None)
