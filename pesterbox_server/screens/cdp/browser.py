"""Runs a Chromium for one episode alone, so that whoever is given its DevTools finds no other episode there."""

import base64
import io
import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self

from PIL import Image

from pesterbox import actions, programs
from pesterbox.messages import ViewOptions
from pesterbox.observations import Element, Screenshot
from pesterbox_server.screens import lockdown
from pesterbox_server.screens.browser import Browser, scratch_folder
from pesterbox_server.screens.controller import RawScreenshot, starting
from pesterbox_server.screens.devtools import CommandFailed, DevTools, Disconnected, Message
from pesterbox_server.screens.encoding import encode
from pesterbox_server.screens.headless import HeadlessController
from pesterbox_server.screens.health import Health
from pesterbox_server.screens.keyboard import key_events
from pesterbox_server.screens.outside.tabs import AppTabs
from pesterbox_server.screens.sandbox import Sandbox
from pesterbox_server.screens.tracking import Tab
from pesterbox_server.screens.web_rules import Size, web_refusal

MAX_TABS = 30
REPORT_BINDING = "reportAction"
_WATCHING = Path(__file__).with_name("watching.js").read_text("utf-8")
_IS_IN_TEXT_AREA = """(() => {
  let focused = document.activeElement;
  for (let inner; (inner = (focused?.shadowRoot ?? focused?.contentDocument)?.activeElement); ) focused = inner;
  return focused?.localName === "textarea" || focused?.isContentEditable;
})()"""


class CdpBrowser(HeadlessController):
    """Its screenshots show the page alone. The API's actions work on it too, on the page that was last used."""

    devtools: DevTools
    folder: Path
    """Downloads and uploads are kept here."""

    def __init__(self, sandbox: Sandbox, home: str, size: Size) -> None:
        super().__init__("browser")
        self.sandbox, self._proxy, self._home, self._size = sandbox, sandbox.proxy, home, size
        self._used: Tab | None = None

    @classmethod
    async def open(cls, sandbox: Sandbox, home: str, size: Size) -> Self:
        controller = cls(sandbox, home, size)
        async with starting(controller):
            await controller._start()
        return controller

    def observe_pages(self, observer: Callable[[str, Message, Tab], None]) -> None:
        self._tabs.observers.append(observer)

    def on_close(self, callback: Callable[[], None]) -> None:
        self._resources.callback(callback)

    def use(self, target: str | None) -> None:
        """Notes that the agent is about to act on this page."""
        self._used = self._tabs.with_target(target or "") or self._used
        self._health.note_input()

    async def follow(self) -> str:
        """Returns the address in view, once the pages have dealt with what the agent did to them."""
        async with self._translating_errors():
            await self._settle()
            return (await self._page()).url

    def let_client_choose_files(self, target: str | None, enabled: bool) -> None:
        """Keeps our sites from drawing their file chooser on this page, while the client waits for the browser's."""
        if not isinstance(self._tabs, AppTabs) and (page := self._tabs.with_target(target or "")):
            script = {"source": f"clientChoosesFiles = {json.dumps(enabled)}", "worldName": "watching"}
            self.devtools.send("Page.addScriptToEvaluateOnNewDocument", page.session, **script, runImmediately=True)

    async def is_in_text_area(self) -> bool:
        """Returns whether the keys go to a field that has several lines."""
        with suppress(CommandFailed, Disconnected, TimeoutError):
            return bool(self._used and await self._tabs.evaluate(self._used, _IS_IN_TEXT_AREA))
        return False

    def refusal(self, action: actions.ScreenAction) -> tuple[str, str] | None:
        return web_refusal(action, self._size, self.sandbox)

    async def capture(self, view: ViewOptions) -> RawScreenshot:
        async with self._translating_errors():
            page = await self._page()
            is_held_up = any(tab.dialog for tab in self._tabs.all.values())
            image = await self._tabs.last_frame(page) if is_held_up else await self._screenshot(page, view.format)
            tree = await self._tabs.tree(page, [], origin=(0, 0)) if view.tree and not is_held_up else None
        self._health.note_screenshot()
        picture = Image.open(io.BytesIO(base64.b64decode(image))) if image else Image.new("RGB", self._size, "white")
        element = Element.model_validate(tree) if tree else None
        if is_held_up:
            return RawScreenshot(encode(picture.convert("RGB"), view.format, element), page.url)
        shot = Screenshot(image=image, format=view.format, width=picture.width, height=picture.height, tree=element)
        return RawScreenshot(shot, page.url)

    async def _start(self) -> None:
        undo = self._resources
        folder = scratch_folder(undo)
        flags = [*lockdown.headless_flags(folder), *lockdown.proxy_flags(await self._proxy.start())]
        undo.callback(self._proxy.close)
        size = f"--window-size={self._size.width},{self._size.height}"
        command = [str(programs.headless_chrome().require()), *flags, size, "about:blank"]
        browser = await Browser.start(undo, folder, command, lockdown.environment(folder))
        self.devtools, self._health = await browser.connect(), Health(browser, self._proxy)
        self._tabs = self.sandbox.track(self.devtools, self._health, undo)
        undo.callback(self._tabs.close)
        self._tabs.may_be_empty, self.folder = True, folder
        if isinstance(self._tabs, AppTabs):  # the agent's own library chooses files
            self._tabs.draws_chooser, self.folder = False, self._tabs.folder
        async with self._translating_errors():
            self.sandbox.set_downloads(self._tabs, None)
            await self._tabs.watch(self._prepare)
            while not self._used:
                await self._tabs.ping()
            await self._go_home(self._used, self._home)

    def _prepare(self, page: Tab) -> None:
        send = self.devtools.send
        if len(self._tabs.all) > MAX_TABS:
            send("Target.closeTarget", targetId=page.target)
            return
        self._used = page
        self._take_input(page)
        send("Runtime.enable", page.session)
        send("Runtime.addBinding", page.session, name=REPORT_BINDING, executionContextName="watching")
        send("Page.addScriptToEvaluateOnNewDocument", page.session, source=_WATCHING, worldName="watching")

    async def _page(self) -> Tab:
        """An agent may close every page before it finishes, so a blank one is opened if need be."""
        if not (self._used and self._used.session in self._tabs.all):
            self._used = next(reversed(self._tabs.all.values()), None) or await self._tabs.open()
        return self._used

    async def _act(self, action: actions.ScreenAction) -> None:
        match action:
            case actions.Navigate(url=url):
                self.devtools.send("Page.navigate", (await self._page()).session, url=self.sandbox.address(url))
            case actions.System(button="home"):
                self.devtools.send("Page.navigate", (await self._page()).session, url=self._home)
            case actions.System(button=button):
                await self._tabs.evaluate(await self._page(), f"history.{button}()")
            case _:
                await self._use_mouse(action)

    async def _point(self, event: Message) -> None:
        await self._send(await self._page(), "dispatchMouseEvent", [event])

    async def _press(self, chord: list[str]) -> None:
        if (page := await self._page()).dialog and chord in (["Enter"], ["Escape"]):
            await self._tabs.answer(page, accept=chord == ["Enter"])
        else:
            await self._send(page, "dispatchKeyEvent", key_events(chord))

    async def _write(self, text: str) -> None:
        await self._write_in(await self._page(), text)
