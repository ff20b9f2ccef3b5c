"""Holds what the headless controllers share: a context of the shared browser, and input through DevTools."""

import asyncio
import re
from abc import abstractmethod
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from pesterbox import actions
from pesterbox.observations import ImageFormat
from pesterbox_server.screens.chromium import ChromiumController
from pesterbox_server.screens.controller import ControllerFault
from pesterbox_server.screens.devtools import CommandFailed, Disconnected, Message
from pesterbox_server.screens.encoding import JPEG_QUALITY
from pesterbox_server.screens.health import Health
from pesterbox_server.screens.keyboard import key_events
from pesterbox_server.screens.mouse import Mouse
from pesterbox_server.screens.sandbox import Sandbox
from pesterbox_server.screens.shared_browser import SharedBrowser
from pesterbox_server.screens.tracking import Tab, settle_timeout

INPUT_SCRIPTS = "".join(
    Path(__file__).with_name(name).read_text("utf-8") for name in ("clipboard.js", "lists.js", "pickers.js")
)
MAX_KEYED_TEXT_LENGTH = 12
"""This is enough for a code on a keypad that listens for keys. Pressing a key for each letter is slow."""
MAX_SEARCH_LENGTH = 120
"""No option of a drop-down list is longer."""
SCREENSHOT_TRIES = 5


class HeadlessController(ChromiumController):
    def __init__(self, name: actions.ScreenName, scale: float = 1) -> None:
        super().__init__(name)
        self._scale = scale
        self._mouse = Mouse(scale)

    @abstractmethod
    def _prepare(self, page: Tab) -> None:
        """Sets up a page that has just opened, before it runs."""

    @abstractmethod
    async def _write(self, text: str) -> None:
        """Enters text that has no line break and no tab."""

    @abstractmethod
    async def _point(self, event: Message) -> None: ...

    async def _launch(self, browser: SharedBrowser, sandbox: Sandbox, home: str) -> Tab:
        self.sandbox, self._proxy = sandbox, sandbox.proxy
        devtools = await browser.connect()
        self._health = Health(browser.browser, self._proxy)
        self._tabs = sandbox.track(devtools, self._health, self._resources)
        self._resources.callback(self._tabs.close)
        async with self._translating_errors():
            context = await browser.take_context(devtools)
            self._resources.callback(self._proxy.close)
            self._resources.push_async_callback(self._dispose, context.id)
            sandbox.set_downloads(self._tabs, context.id)
            self._tabs.watch_context(context.id, self._prepare)
            page = self._tabs.adopt(context.hand_over())
            await self._proxy.start(context.proxy_socket)
            return await self._go_home(page, home)

    async def _go_home(self, page: Tab, home: str) -> Tab:
        await self._load(page, home)
        await self.sandbox.begin(self._tabs)
        if not page.has_document:
            raise ControllerFault(f"{home} did not load.")
        if self.sandbox.is_outside:  # its start script may have changed the page
            await self._settle()
        return page

    async def _load(self, page: Tab, url: str) -> None:
        await self._tabs.evaluate(page, "0")  # its renderer must have heard all that prepares it before it is replaced
        await self._tabs.ask(page, "Page.navigate", url=url)
        await self._settle()
        await self._tabs.ask(page, "Page.resetNavigationHistory")

    def _emulate(self, page: Tab, width: int, height: int) -> None:
        send, metrics = self._tabs.devtools.send, {"width": width, "height": height, "deviceScaleFactor": self._scale}
        # The page is kept at the size of its screenshots, or Chromium would draw it all anew for each, and again after.
        send("Emulation.setDeviceMetricsOverride", page.session, **metrics, mobile=False, scale=self._scale)
        send("Emulation.setVisibleSize", page.session, width=int(width * self._scale), height=int(height * self._scale))
        send("Page.setInterceptFileChooserDialog", page.session, enabled=True)
        self._take_input(page)

    def _take_input(self, page: Tab) -> None:
        send = self._tabs.devtools.send
        send("Emulation.setFocusEmulationEnabled", page.session, enabled=True)
        send("Page.addScriptToEvaluateOnNewDocument", page.session, source=INPUT_SCRIPTS, runImmediately=True)

    async def _dispose(self, context: str) -> None:
        with suppress(Disconnected, CommandFailed, TimeoutError):
            disposal = self._tabs.devtools.call("Target.disposeBrowserContext", browserContextId=context)
            await asyncio.wait_for(disposal, settle_timeout())

    @asynccontextmanager
    async def _translating_errors(self) -> AsyncIterator[None]:
        """Reports a lost browser as a fault, since no agent can close the shared one."""
        try:
            try:
                yield
            except TimeoutError as error:
                await self._tabs.ping()  # a browser that is silent itself may be so for any of its episodes
                raise self._health.explain_silence() from error
        except Disconnected as error:
            raise ControllerFault("The headless browser died.") from error
        except CommandFailed as error:
            raise ControllerFault(f"The headless browser refused a command: {error}") from error
        except TimeoutError as error:
            raise ControllerFault("The headless browser did not answer.") from error
        self._health.require_no_crash()

    async def _settle(self) -> None:
        await self._settle_pages()

    async def _settle_pages(self) -> None:
        async def is_done() -> bool:
            return self._proxy.is_idle

        await self._tabs.settle(is_done)

    async def _screenshot(self, page: Tab, image_format: ImageFormat) -> str:
        options = {"format": image_format, "quality": JPEG_QUALITY, "optimizeForSpeed": True}
        for _ in range(SCREENSHOT_TRIES):
            if picture := await self._tabs.ask(page, "Page.captureScreenshot", **options):
                return str(picture["data"])
            await self._settle_pages()  # the page was being replaced
            self._health.require_no_crash()
        raise ControllerFault(f"The {self.name} gave no screenshot.")

    async def _send(self, page: Tab, method: str, events: Iterable[Message]) -> None:
        await asyncio.gather(*(self._tabs.ask(page, f"Input.{method}", **each) for each in events))

    async def _use_mouse(self, action: actions.ScreenAction) -> None:
        for event in self._mouse.events(action):
            if event["type"] == "mousePressed" and event["clickCount"] > 1:
                await self._settle()
            await self._point(event)

    async def _type(self, text: str) -> None:
        for piece in re.findall(r"[\n\t]|[^\n\t]+", re.sub(r"\r\n?", "\n", text)):
            if piece in "\n\t":  # Enter may send a form, which must hold what came before and miss what comes after
                await self._settle()
                await self._press(["Enter" if piece == "\n" else "Tab"])
                await self._settle()
            else:
                await self._write(piece)

    async def _write_in(self, page: Tab, text: str) -> None:
        """Enters text in a page. A drop-down list is searched by keys, and only a field takes text all at once."""
        is_search = page.is_choosing and len(text) <= MAX_SEARCH_LENGTH
        if is_search or (text.isascii() and text.isprintable() and len(text) <= MAX_KEYED_TEXT_LENGTH):
            await self._send(page, "dispatchKeyEvent", (event for each in text for event in key_events([each])))
        else:
            await self._send(page, "insertText", [{"text": text}])
