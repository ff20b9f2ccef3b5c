"""Controls Firefox or WebKit. The interface around their pages is the one that headless Chromium gets."""

from typing import Self

from selenium.common import WebDriverException
from urllib3.exceptions import HTTPError

from pesterbox import actions
from pesterbox.conditions import BrowserName
from pesterbox_server.screens.controller import ControllerFault, starting
from pesterbox_server.screens.health import Health
from pesterbox_server.screens.proxy import Upstream
from pesterbox_server.screens.sandbox import Sandbox
from pesterbox_server.screens.web.browser import HeadlessBrowser
from pesterbox_server.screens.web_rules import Size
from pesterbox_server.screens.webdriver.engines import start_engine
from pesterbox_server.screens.webdriver.link import WebDriverLink
from pesterbox_server.screens.webdriver.pages import CONTEXT
from pesterbox_server.screens.webdriver.proxy import ScriptingProxy


class WebDriverBrowser(HeadlessBrowser):
    @classmethod
    async def start(cls, name: BrowserName, upstream: Upstream, home: str, size: Size, workspace_name: str) -> Self:
        controller = cls(home, size, workspace_name)
        async with starting(controller):
            await controller._start(name, upstream)
        return controller

    async def _start(self, name: BrowserName, upstream: Upstream) -> None:
        self.sandbox = Sandbox(upstream)
        self._proxy = self.sandbox.proxy = proxy = ScriptingProxy(upstream)
        port = await proxy.start()
        self._resources.callback(proxy.close)
        try:
            browser, driver = await start_engine(self._resources, name, port, self._size)
        except (WebDriverException, HTTPError) as error:
            raise ControllerFault(f"The driver of {name} said: {getattr(error, 'msg', error)}") from error
        link = WebDriverLink(driver, proxy)
        self._resources.callback(link.close)
        self._health = Health(browser, proxy)
        self._tabs = self.sandbox.track(link, self._health, self._resources)
        self._tabs.watch_context(CONTEXT, self._prepare)
        proxy.on_download = self._tabs.downloads.append
        async with self._translating_errors():
            await self._go_home(await self._tabs.open(), self._home)

    async def _use_mouse(self, action: actions.ScreenAction) -> None:
        """These browsers count clicks on the host's clock, so nothing may settle within a double click."""
        for event in self._mouse.events(action):
            await self._point(event)
