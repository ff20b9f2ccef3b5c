"""Controls a real Chromium window on an X server of its own."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import Self, TypeVar, TypeVarTuple

from PIL.Image import Image
from Xlib.error import ConnectionClosedError

from pesterbox import actions, programs
from pesterbox.messages import ViewOptions
from pesterbox.observations import Element, ImageFormat, Screenshot
from pesterbox_server.screens import lockdown
from pesterbox_server.screens.browser import Browser, scratch_folder, start_xvfb
from pesterbox_server.screens.chromium import ChromiumController
from pesterbox_server.screens.controller import ClosedByAgent, ControllerFault, RawScreenshot, starting
from pesterbox_server.screens.devtools import DevTools, Disconnected, Message
from pesterbox_server.screens.encoding import encode
from pesterbox_server.screens.geometry import is_inside
from pesterbox_server.screens.health import Health
from pesterbox_server.screens.lockdown import NEW_TAB_PAGE
from pesterbox_server.screens.lockdown_check import require_lockdown
from pesterbox_server.screens.open_list import LABELS_SCRIPT, describe_list
from pesterbox_server.screens.prompts import PROMPTS
from pesterbox_server.screens.proxy import Upstream
from pesterbox_server.screens.sandbox import Sandbox
from pesterbox_server.screens.tracking import FRAME_SECONDS, Tab, settle_timeout
from pesterbox_server.screens.web_rules import DEFAULT_SIZE, Size, web_refusal
from pesterbox_server.screens.xinput import Keyboard, Mouse, has_key
from pesterbox_server.screens.xserver import XServer

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

MAX_TABS = 30
"""This counts all of a browser's windows. Without a limit, an agent could use up the memory of every episode."""
STILLNESS_FRAMES = 30
MAX_KEYED_TEXT_LENGTH = 120
PROMPT_POLL_SECONDS = 0.1
DRAWING_SECONDS = 0.5
"""A dialog that can't be found in the picture, such as an app's `confirm`, is given this long to appear."""
PROMPT_TIMEOUT = 10
"""Chromium holds a permission prompt back for some seconds after the last one was answered."""


class BrowserWindow(ChromiumController):
    def __init__(self, size: Size, sandbox: Sandbox) -> None:
        super().__init__("browser")
        self._size, self.sandbox, self._proxy = size, sandbox, sandbox.proxy
        self._home = NEW_TAB_PAGE
        self._hidden_prompts: set[str] = set()

    @classmethod
    async def start(cls, size: Size = DEFAULT_SIZE, sandbox: Sandbox | None = None) -> Self:
        """Starts a window. With no `sandbox`, it belongs to no episode yet."""
        window = cls(size, sandbox or Sandbox(None))
        async with starting(window):
            await window._launch()
        return window

    async def begin(self, upstream: Upstream, home: str, position: list[float] | None) -> None:
        self._home, self._proxy.upstream = home, upstream
        self._tabs.move_to(position)
        first, workspace = self._tabs.at("about:blank"), self._tabs.at(NEW_TAB_PAGE)
        async with starting(self), self._translating_errors():
            assert first and workspace
            await self._tabs.ask(workspace, "Page.navigate", url=NEW_TAB_PAGE)  # so that its events come first
            await self._tabs.ask(first, "Page.navigate", url=home)
            await self._settle()
            if self.sandbox.is_outside:
                await self.sandbox.begin(self._tabs)
                await self._settle()
            while not self._has_opened():
                await self._settle()
            await self._tabs.ask(first, "Page.resetNavigationHistory")

    def refusal(self, action: actions.ScreenAction) -> tuple[str, str] | None:
        return web_refusal(action, self._size, self.sandbox)

    async def capture(self, view: ViewOptions) -> RawScreenshot:
        async with self._translating_errors():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._tabs.paint(), settle_timeout())
            image, shot = await self._still_image(view.format)
            front = self._tabs.front
            shot.tree = await self._tree(image) if view.tree else None
        self._health.note_screenshot()
        return RawScreenshot(shot, front.url if front else None)

    async def collect(self, name: str) -> bytes:
        if not name.startswith("chrome/"):
            return await super().collect(name)
        try:
            await self._browser.quit()
        except ControllerFault:
            if not self._health.is_broken_by_agent:
                raise
        return self._browser.read(name.removeprefix("chrome/"))

    async def _launch(self) -> None:
        undo = self._resources
        self._thread = ThreadPoolExecutor(1)
        undo.callback(self._thread.shutdown, wait=False)
        display = await start_xvfb(undo, *self._size)
        self._x = await self._on_x(XServer, display)
        undo.push_async_callback(self._close_x)
        self._keyboard = await self._on_x(Keyboard, self._x)
        self._mouse = Mouse(self._x, self._keyboard)
        await self._on_x(self._mouse.move, self._size.width - 200, 16)  # the tab strip, where it hovers over nothing
        folder = scratch_folder(undo)
        lockdown.write_profile(folder, is_outside=self.sandbox.is_outside)
        flags = lockdown.window_flags(folder, await self._proxy.start(), is_outside=self.sandbox.is_outside)
        undo.callback(self._proxy.close)
        command = [str(chrome := programs.CHROME.require()), *flags, "about:blank", NEW_TAB_PAGE]
        self._browser = await Browser.start(undo, folder, command, {**lockdown.environment(folder), "DISPLAY": display})
        self._health = Health(self._browser, self._proxy)
        self._tabs = self.sandbox.track(DevTools(*self._browser.pipe), self._health, undo)
        undo.callback(self._tabs.close)
        async with self._translating_errors():
            await _redirect_https(self._tabs.devtools, self.sandbox)
            self.sandbox.set_downloads(self._tabs, None)
            await self._tabs.watch(self._limit_tabs)
            while not (await self._on_x(self._x.windows) and (first := self._tabs.at("about:blank"))):
                await self.check()
                await asyncio.sleep(FRAME_SECONDS)
            await require_lockdown(self._tabs, first, chrome, folder)
            while not self._tabs.is_showing(NEW_TAB_PAGE):
                await self._settle()
            await self._tabs.ask(first, "Page.bringToFront")
            await self._settle()

    def _limit_tabs(self, opened: Tab) -> None:
        if len(self._tabs.all) > MAX_TABS:
            self._tabs.devtools.send("Target.closeTarget", targetId=opened.target)

    def _has_opened(self) -> bool:
        front = self._tabs.front
        return bool(front and front.has_document and front.is_visible and front.viewport[2] > self._size.width - 20)

    async def _close_x(self) -> None:
        with suppress(Exception):  # the server may be what failed
            await self._on_x(self._x.close)

    async def _on_x(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)

    @asynccontextmanager
    async def _translating_errors(self) -> AsyncIterator[None]:
        """Tells a browser that the agent closed or broke from one that failed."""
        try:
            yield
        except (Disconnected, ConnectionClosedError) as error:
            has_crashed = await self._browser.has_crashed()
            if not await self._on_x(self._x.is_alive):  # Chromium quits cleanly when it loses its display
                raise ControllerFault("The browser's X server died.") from error
            if has_crashed and self._health.is_handling_input:
                raise self._health.blame_agent("crashed the browser") from error
            await self._browser.require_clean_exit()
            raise ClosedByAgent from error
        except TimeoutError as error:
            raise self._health.explain_silence() from error
        self._health.require_no_crash()

    async def _settle(self) -> None:
        started = time.monotonic()

        async def is_done() -> bool:
            return self._proxy.is_idle and await self._prompt_is_up(started)

        await self._tabs.settle(is_done, flush=lambda: self._on_x(self._x.sync))

    async def _still_image(self, image_format: ImageFormat) -> tuple[Image, Screenshot]:
        """Waits for two frames that agree, since the browser does not say when it has drawn a menu or a bubble."""
        later = await self._on_x(self._x.grab)
        for _ in range(STILLNESS_FRAMES):
            image = later
            encoding = asyncio.to_thread(encode, image, image_format, None)  # the first is nearly always the one
            shot, later = await asyncio.gather(encoding, self._next_frame())
            if image == later:
                break
        return image, shot

    async def _next_frame(self) -> Image:
        await asyncio.sleep(FRAME_SECONDS)
        return await self._on_x(self._x.grab)

    async def _prompt_is_up(self, since: float) -> bool:
        """Returns whether the prompt that the page waits for, if any, is visible or has timed out."""
        front = self._tabs.front
        if not front or not front.prompt or front.prompt.id in self._hidden_prompts:
            return True
        if time.monotonic() > since + (PROMPT_TIMEOUT if front.prompt.name in PROMPTS else DRAWING_SECONDS):
            self._hidden_prompts.add(front.prompt.id)
        if _find_prompt(front, await self._on_x(self._x.grab)):
            return True
        await asyncio.sleep(PROMPT_POLL_SECONDS)
        return False

    async def _tree(self, image: Image) -> Element:
        page = Element(role="document", box=(0, 0, *self._size))
        if front := self._tabs.front:
            overlays = [each for each in (await self._find_list(front, image), _find_prompt(front, image)) if each]
            if tree := await self._tabs.tree(front, [each.box for each in overlays], origin=front.viewport[:2]):
                page = Element.model_validate(tree)
            page.children += overlays
        return page

    async def _find_list(self, tab: Tab, image: Image) -> Element | None:
        labels = await self._tabs.evaluate(tab, LABELS_SCRIPT) if tab.is_choosing else []
        box = await self._on_x(self._x.top_menu) if labels else None
        return describe_list(labels, box, image) if box else None

    async def _act(self, action: actions.ScreenAction) -> None:
        match action:
            case actions.Click():
                await self._on_x(self._mouse.click, action)
            case actions.Move():
                await self._on_x(self._mouse.move, action.x, action.y)
            case actions.PointerDown():
                await self._on_x(self._mouse.down, action.x, action.y)
            case actions.PointerUp():
                await self._on_x(self._mouse.up, action.x, action.y)
            case actions.Drag():
                await self._on_x(self._mouse.drag, action)
            case actions.Scroll():
                await self._scroll(action)
            case actions.Navigate():
                self._navigate(self.sandbox.address(action.url) or self._home)
            case actions.System(button="home"):
                self._navigate(self._home)
            case actions.System(button=button):
                await self._press(["Alt", "ArrowLeft" if button == "back" else "ArrowRight"])

    async def _press(self, chord: list[str]) -> None:
        await self._on_x(self._keyboard.press, chord)
        if "Control" in chord or "Alt" in chord:
            await self._settle()  # a busy browser may act on a shortcut only after the page has seemed still

    def _navigate(self, url: str) -> None:
        if front := self._tabs.front:
            # Its reply would wait for the agent to answer a leave-page dialog.
            self._tabs.devtools.send("Page.navigate", front.session, url=url, transitionType="typed")

    async def _scroll(self, scroll: actions.Scroll) -> None:
        await self._on_x(self._mouse.move, scroll.x, scroll.y)
        pages = [
            tab for tab in self._tabs.all.values() if tab.is_visible and is_inside(tab.viewport, scroll.x, scroll.y)
        ]
        if not pages or await self._on_x(self._x.is_pointer_on_menu):
            await self._on_x(self._mouse.turn_wheel, scroll.dx, scroll.dy)
            return
        # X knows only whole notches, so a page is scrolled through DevTools, to the pixel.
        await self._on_x(self._x.sync)
        left, top, _, _ = (page := pages[-1]).viewport
        x, y = (scroll.x - left) / page.zoom, (scroll.y - top) / page.zoom
        wheel = {"type": "mouseWheel", "x": x, "y": y, "deltaX": scroll.dx, "deltaY": scroll.dy}
        await self._tabs.ask(page, "Input.dispatchMouseEvent", **wheel)

    async def _type(self, text: str) -> None:
        for piece in re.findall(r"[\n\t]|[ -~]+|[^ -~\n\t]+", re.sub(r"\r\n?", "\n", text)):
            if piece == "\n":  # Enter may send a form, which must hold what came before and miss what comes after
                await self._settle()
                await self._on_x(self._keyboard.type, piece)
                await self._settle()
            elif (has_key(piece[0]) and len(piece) <= MAX_KEYED_TEXT_LENGTH) or not await self._insert(piece):
                await self._on_x(self._keyboard.type, piece)

    async def _insert(self, text: str) -> bool:
        """Inserts text as an input method would, since keys are slow and carry no emoji. Only pages accept it."""
        await self._settle()
        if (front := self._tabs.front) and front.has_focus:
            await self._tabs.ask(front, "Input.insertText", text=text)
            return True
        return False


async def _redirect_https(devtools: DevTools, sandbox: Sandbox) -> None:
    """Opens the site when `https://shop.local` is typed in the address bar, although the sites speak only HTTP."""

    def answer(method: str, params: Message, session: str | None) -> None:
        if method != "Fetch.requestPaused":
            return
        paused = {"requestId": params["requestId"]}
        if (url := sandbox.address(params["request"]["url"])) and url.startswith("http:"):
            headers = [{"name": "Location", "value": url}]
            devtools.send("Fetch.fulfillRequest", **paused, responseCode=307, responseHeaders=headers)
        elif sandbox.is_outside:  # the proxy decides
            devtools.send("Fetch.continueRequest", **paused)
        else:
            devtools.send("Fetch.failRequest", **paused, errorReason="BlockedByClient")

    devtools.listeners.add(answer)
    await devtools.call("Fetch.enable", patterns=[{"urlPattern": "https://*", "resourceType": "Document"}])


def _find_prompt(tab: Tab, image: Image) -> Element | None:
    prompt = PROMPTS.get(tab.prompt.name) if tab.prompt else None
    return prompt.find(image, tab.viewport) if prompt else None
