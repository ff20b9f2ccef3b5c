"""Phones that show `pad.html`, a page that reports what it is sent, with no Pesterbox server behind them."""

import asyncio
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from pesterbox.actions import Action
from pesterbox.browser_programs import NEEDED_BY
from pesterbox.messages import ViewOptions
from pesterbox.observations import ActionResult, Observation
from pesterbox.user import User
from pesterbox_server.screens.headless_device import HeadlessDevice
from pesterbox_server.screens.proxy import Upstream
from pesterbox_server.screens.sandbox import Sandbox
from pesterbox_server.screens.shared_browser import SharedBrowser
from pesterbox_server.screens.web.browser import HeadlessBrowser
from pesterbox_server.screens.web_rules import DEFAULT_SIZE
from pesterbox_server.screens.webdriver.browser import WebDriverBrowser
from pesterbox_server.screens.window import BrowserWindow
from sandbox_devices.sites import all_devices
from tests.browsers import OTHER_BROWSERS_IN_SWEEPS

HERE = Path(__file__).parent
SLOW_SECONDS = 4
FILES = {
    "/slow": (HERE / "controls.html", "text/html"),
    "/": (HERE / "pad.html", "text/html"),
    "/controls": (HERE / "controls.html", "text/html"),
    "/hazards": (HERE / "hazards.html", "text/html"),
    "/reading": (HERE / "reading.html", "text/html"),
    "/lists": (HERE / "lists.html", "text/html"),
    "/static/js/gestures.js": (HERE.parent.parent / "static/js/gestures.js", "text/javascript"),
}


class PadServer(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path == "/slow":
            time.sleep(SLOW_SECONDS)
        if self.path not in FILES:
            return self.send_error(404)
        path, content_type = FILES[self.path]
        self.send_response(200)
        self.send_header("Content-Type", content_type)
        self.end_headers()
        return self.wfile.write(path.read_bytes())

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.do_GET()

    def log_message(self, *_):
        pass


class Phone:
    """It stands in for an `AsyncEpisode` too, so that a `User` can hold it."""

    def __init__(self, screen, run):
        self.screen, self.run = screen, run
        self.actions, self.settings, self.instruction = [], {}, ""
        run(self.look())

    async def look(self):
        frame = await self.screen.capture(ViewOptions(tree=True))
        results = [ActionResult(type="any")]
        self.observation = Observation(
            step=len(self.actions), time=0, done=False, screens={self.screen.name: frame.shot}, results=results
        )
        return self.observation

    async def step(self, action, notes=None):
        self.actions.append(action)
        await self.screen.perform(action)
        return await self.look()

    def do(self, type, **fields):
        self.run(self.step(TypeAdapter(Action).validate_python({"type": type, **fields})))

    @property
    def user(self):
        return User(self)

    @property
    def heard(self):
        return json.loads(self.user.page.name)

    @property
    def scrolled(self):
        return next(each for each in self.user.page.walk() if each.role == "scrollarea").overflow[0]


@pytest.fixture(scope="module")
def headless():
    """A browser, and the function that runs a coroutine on its loop."""
    browser = SharedBrowser()
    with asyncio.Runner() as runner:
        yield browser, runner.run
        runner.run(browser.close())


@pytest.fixture
def pad_server():
    with ThreadingHTTPServer(("127.0.0.1", 0), PadServer) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server.server_address
        server.shutdown()


@pytest.fixture
def serve_page(tmp_path, monkeypatch):
    """Adds a page to those of `pad_server`, and gives its path."""

    def serve_page(html):
        (file := tmp_path / "added.html").write_text(html)
        monkeypatch.setitem(FILES, "/added", (file, "text/html; charset=utf-8"))
        return "/added"

    return serve_page


@pytest.fixture
def open_phone(headless, pad_server):
    browser, run = headless
    screens = []

    def open_phone():
        upstream, display = Upstream(*pad_server, key="key"), all_devices()["phone"].display
        screens.append(run(HeadlessDevice.open(browser, upstream, display, "http://phone.local/")))
        return Phone(screens[-1], run)

    yield open_phone
    for screen in screens:
        run(screen.close())


@pytest.fixture
def open_page(headless, pad_server):
    """Opens one of the test pages on `window`, `headless`, another browser or a device."""
    shared, run = headless
    upstream, screens = Upstream(*pad_server, key="key"), []

    def open_page(screen, path):
        if screen == "window":
            screens.append(run(BrowserWindow.start()))
            run(screens[-1].begin(upstream, f"http://shop.local{path}", None))
        elif screen in NEEDED_BY:
            screens.append(
                run(WebDriverBrowser.start(screen, upstream, f"http://shop.local{path}", DEFAULT_SIZE, "Files"))
            )
        elif screen == "headless":
            screens.append(run(HeadlessBrowser.open(shared, Sandbox(upstream), f"http://shop.local{path}")))
        else:
            display = all_devices()[screen].display
            screens.append(run(HeadlessDevice.open(shared, upstream, display, f"http://{screen}.local{path}")))
        return Phone(screens[-1], run)

    yield open_page
    for screen in screens:
        run(screen.close())


@pytest.fixture(params=["window", "headless", *OTHER_BROWSERS_IN_SWEEPS])
def screen(request):
    """One of Chromium's screens, or another browser."""
    return request.param


@pytest.fixture
def phone(open_phone):
    return open_phone()
