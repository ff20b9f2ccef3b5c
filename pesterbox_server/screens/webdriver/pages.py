"""Carries out the DevTools commands that the `headless` screen uses, through WebDriver. Every method blocks."""

import json
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from pathlib import Path
from threading import Event

from selenium.common import (
    NoAlertPresentException,
    NoSuchWindowException,
    UnexpectedAlertPresentException,
    WebDriverException,
)
from selenium.webdriver import Remote
from selenium.webdriver.remote.command import Command

from pesterbox_server.screens.devtools import CommandFailed, Disconnected, Listener, Message
from pesterbox_server.screens.webdriver.history import History
from pesterbox_server.screens.webdriver.input import Actions
from pesterbox_server.screens.webdriver.proxy import ScriptingProxy

logger = logging.getLogger(__name__)

CONTEXT = "webdriver"
BLANK = "about:blank"
POLL_SECONDS = 0.02
NAVIGATION_TIMEOUT = 20
"""A page that began to leave this long ago, and is still there, is taken to have stayed."""
RESIZE_TRIES = 100

_LOOK = Path(__file__).with_name("look.js").read_text("utf-8")


@dataclass
class Page:
    handle: str
    size: tuple[int, int] = (0, 0)
    document: float = 0
    url: str = BLANK
    left_at: float = 0
    """It was sent elsewhere at this time, by something that its own scripts may not see."""
    history: History = field(default_factory=History)
    actions: Actions = field(default_factory=Actions)
    dialog: str | None = None
    on_leave: Callable[[], None] | None = None
    """The interface's command waits here for the answer to "Leave site?"."""


class Pages:
    def __init__(self, driver: Remote, proxy: ScriptingProxy, emit: Listener) -> None:
        self._driver, self._proxy, self._emit = driver, proxy, emit
        self._all: dict[str, Page] = {}
        self._current = driver.current_window_handle
        self._spare: str | None = self._current
        """This blank window is no page yet. It keeps the session alive, which would end with its last window."""
        self._calls = count()
        self._behind: list[str] = []

    def run(self, method: str, handle: str | None, params: Message, is_abandoned: Event) -> Message:
        page = self._all.get(handle or params.get("targetId", ""))
        if page and method.startswith("Input.dispatch"):
            if method == "Input.dispatchKeyEvent":
                page.actions.add_key(params)
            else:
                page.actions.add_mouse(params, page.size)
            return {}
        self._send_input()
        if method == "Browser.getVersion":
            self._track_windows()
        elif method == "Target.createTarget":
            return {"targetId": self._open().handle}
        elif not page:
            raise CommandFailed("The page has closed.")
        else:
            try:
                return self._run_on(page, method, params, is_abandoned)
            except UnexpectedAlertPresentException:
                self._note_alert(page)
                raise
        return {}

    def _run_on(self, page: Page, method: str, params: Message, is_abandoned: Event) -> Message:
        match method:
            case "Runtime.evaluate":
                return self._evaluate(page, params["expression"], is_abandoned)
            case "Input.insertText":
                self._look(page, f"document.execCommand('insertText', false, {json.dumps(params['text'])})")
            case "Page.captureScreenshot":
                return {"data": self._screenshot(page, is_abandoned)}
            case "Page.startScreencast":  # WebDriver gives no picture under a page's `alert`
                picture = self._screenshot(page, is_abandoned) if page.dialog == "beforeunload" else ""
                self._emit("Page.screencastFrame", {"data": picture}, page.handle)
            case "Emulation.setDeviceMetricsOverride":
                self._resize(page, params["width"], params["height"])
            case "Page.getNavigationHistory":
                return page.history.listed()
            case "Page.resetNavigationHistory":
                page.history.first = page.history.place
            case "Page.navigate":
                self._ask_to_leave(page, lambda: self._navigate(page, params["url"]))
            case "Page.reload":
                self._ask_to_leave(page, lambda: self._traverse(page, page.history.place))
            case "Page.navigateToHistoryEntry":
                self._ask_to_leave(page, lambda: self._traverse(page, page.history.place_of(params["entryId"])))
            case "Page.close":
                self._ask_to_leave(page, lambda: self._close(page))
            case "Target.closeTarget":
                self._close(page)
            case "Page.handleJavaScriptDialog":
                self._answer(page, accept=params["accept"])
        return {}

    # Windows

    def _use(self, page: Page) -> Remote:
        self._switch_to(page.handle)
        return self._driver

    def _switch_to(self, handle: str) -> None:
        if handle != self._current:
            self._driver.execute(Command.SWITCH_TO_WINDOW, {"handle": handle})
            self._current = handle

    def _new_window(self) -> str:
        self._switch_to(self._driver.window_handles[0])
        return str(self._driver.execute(Command.NEW_WINDOW, {"type": "window"})["value"]["handle"])

    def _open(self) -> Page:
        handle, self._spare = self._spare or self._new_window(), None
        return self._attach(Page(handle))

    def _attach(self, page: Page) -> Page:
        self._all[page.handle] = page
        target = {"targetId": page.handle, "url": BLANK, "browserContextId": CONTEXT}
        self._emit("Target.attachedToTarget", {"sessionId": page.handle, "targetInfo": target}, None)
        return page

    def _track_windows(self) -> None:
        if not (handles := self._driver.window_handles):
            raise Disconnected
        for handle in self._all.keys() - handles:
            del self._all[handle]
            self._emit("Target.detachedFromTarget", {"sessionId": handle}, None)
        for handle in handles:
            if handle not in self._all and handle != self._spare:
                features = next(filter(None, map(self._take_features, list(self._all.values()))), [])
                for opener in list(self._all)[:1]:
                    self._emit("Page.windowOpen", {"windowFeatures": features}, opener)
                self._attach(Page(handle, left_at=time.time()))
        while self._behind:
            self._navigate(self._open(), self._behind.pop(0))

    def _take_features(self, page: Page) -> list[str]:
        with suppress(WebDriverException):
            return list(self._use(page).execute_script("return window.watching?.takeFeatures() ?? []"))
        return []

    def _close(self, page: Page) -> None:
        self._spare = self._spare or self._new_window()
        self._use(page).close()
        self._track_windows()

    def _resize(self, page: Page, width: int, height: int) -> None:
        page.size, driver = (width, height), self._use(page)
        for _ in range(RESIZE_TRIES):
            inner_width, inner_height = driver.execute_script("return [innerWidth, innerHeight]") or (0, 0)
            if (inner_width, inner_height) == page.size:
                return
            outer = driver.get_window_size()
            driver.set_window_rect(0, 0, outer["width"] + width - inner_width, outer["height"] + height - inner_height)
            time.sleep(POLL_SECONDS)

    def _screenshot(self, page: Page, is_abandoned: Event) -> str:
        """Waits for a frame first, since WebKit gives the one that it is drawing, which may be out of date."""
        self._evaluate(page, "document.hidden || new Promise(requestAnimationFrame)", is_abandoned)
        return self._use(page).get_screenshot_as_base64()

    # Scripts

    def _evaluate(self, page: Page, expression: str, is_abandoned: Event) -> Message:
        call = next(self._calls)
        seen = self._look(page, expression, call)
        while not (seen["isReplaced"] or seen.get("outcome") is not None or is_abandoned.wait(POLL_SECONDS)):
            seen = self._look(page, None, call)
        if seen["isReplaced"] or (outcome := seen.get("outcome")) is None:
            raise CommandFailed("The page was replaced.")
        if "error" in outcome:
            return {"exceptionDetails": {}, "result": {"description": outcome["error"]}}
        return {"result": outcome}

    def _look(self, page: Page, expression: str | None, call: int = -1) -> Message:
        """Starts a script if one is given, and reports all that has happened to the page."""
        work = f"() => ({expression}\n)" if expression else "null"
        if not (text := self._use(page).execute_script(f"return (\n{_LOOK})({call}, {work})")):
            self._note_alert(page)
            raise CommandFailed("The page did not run the script.")
        seen: Message = json.loads(text)
        self._behind += seen.get("behind", [])
        is_another = seen["document"] != page.document
        if has_moved := is_another or seen["url"] != page.url:
            page.history.arrive(seen["url"], seen["entries"], is_new=is_another and seen["arrival"] == "navigate")
            page.document, page.url = seen["document"], seen["url"]
            page.left_at = page.left_at if page.url == BLANK else 0
        # The first look at a document can come before the proxy's script has run in it, and so lack the method.
        page.history.current.is_post = seen.get("method") == "POST"
        left_at = max(page.left_at, seen.get("leftAt", 0) / 1000)
        if has_moved or left_at > max(self._proxy.last_stay, time.time() - NAVIGATION_TIMEOUT):
            self._emit("Page.frameStartedNavigating", {}, page.handle)
        if seen.get("isAsking"):
            self._note_dialog(page, "beforeunload")
        return seen

    def _send_input(self) -> None:
        for page in self._all.values():
            page.actions.send(partial(self._perform, page))

    def _perform(self, page: Page, actions: list[Message]) -> None:
        try:
            self._use(page).execute(Command.W3C_ACTIONS, {"actions": actions})
        except (UnexpectedAlertPresentException, NoSuchWindowException):
            pass  # the input has opened a dialog, or closed its page
        except WebDriverException as error:
            logger.warning("The driver did not finish some input: %s", error.msg)
            raise

    # Leaving, and dialogs

    def _ask_to_leave(self, page: Page, leave: Callable[[], None]) -> None:
        if self._look(page, "window.watching?.isHeld()").get("isAsking"):
            page.on_leave = leave
        else:
            leave()

    def _navigate(self, page: Page, url: str) -> None:
        is_same_document = "#" in url and url.partition("#")[0] == page.url.partition("#")[0]
        page.left_at = 0 if is_same_document else time.time()
        self._use(page).get(url)

    def _traverse(self, page: Page, place: int) -> None:
        by = place - page.history.place
        page.left_at, page.history.wanted = time.time(), place
        driver = self._use(page)
        if by:
            driver.execute_script(f"history.go({by})")
        elif page.history.current.is_post and not driver.execute_script("return !!history.state"):
            driver.refresh()  # in WebKit, this always sends a form again, and a script's reload never does
        else:
            driver.execute_script("location.reload()")

    def _note_alert(self, page: Page) -> None:
        """WebDriver does not say which sort of dialog it is, so each gets the buttons of a `confirm`."""
        with suppress(NoAlertPresentException):
            self._note_dialog(page, "confirm", self._driver.switch_to.alert.text)

    def _note_dialog(self, page: Page, kind: str, message: str = "") -> None:
        if not page.dialog:
            page.dialog = kind
            self._emit("Page.javascriptDialogOpening", {"type": kind, "message": message}, page.handle)

    def _answer(self, page: Page, *, accept: bool) -> None:
        kind, leave, page.dialog, page.on_leave = page.dialog, page.on_leave, None, None
        self._emit("Page.javascriptDialogClosed", {}, page.handle)
        if kind != "beforeunload":
            self._use(page).execute(Command.W3C_ACCEPT_ALERT if accept else Command.W3C_DISMISS_ALERT)
            return
        self._use(page).execute_script("watching.answer(arguments[0])", accept)
        if accept and leave:
            leave()
