"""Stands in for the DevTools pipe, so that tabs are tracked and settled as Chromium's are."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import cast

from selenium.common import InvalidSessionIdException, WebDriverException
from selenium.webdriver import Remote
from selenium.webdriver.remote.remote_connection import RemoteConnection
from urllib3.exceptions import HTTPError

from pesterbox_server.screens.devtools import CommandFailed, DevTools, Disconnected, Message
from pesterbox_server.screens.webdriver.pages import Pages
from pesterbox_server.screens.webdriver.proxy import ScriptingProxy


class WebDriverLink(DevTools):
    """A session takes one command at a time, so they all run in order on one thread."""

    def __init__(self, driver: Remote, proxy: ScriptingProxy) -> None:
        self.listeners, self.session_listeners = set(), {}
        self._loop = asyncio.get_running_loop()
        self._thread = ThreadPoolExecutor(1, "webdriver")
        self._connection = cast(RemoteConnection, driver.command_executor)
        self._pages = Pages(driver, proxy, self._emit)
        self._is_lost = self._is_busy = False
        self._is_overdue = False
        """A caller has given up waiting since the last command began."""

    @property
    def is_connected(self) -> bool:
        return not self._is_lost

    def send(self, method: str, session: str | None = None, **params: object) -> int:
        if self.is_connected:
            self._thread.submit(self._run, method, session, params, Event())
        return 0

    async def call(self, method: str, session: str | None = None, **params: object) -> Message:
        if not self.is_connected:
            raise Disconnected
        if method == "Browser.getVersion" and self._is_busy and self._is_overdue:
            return {}  # a page that hangs holds up the whole session, which must not pass for a silent browser
        is_abandoned = Event()
        try:
            return await self._loop.run_in_executor(self._thread, self._run, method, session, params, is_abandoned)
        except asyncio.CancelledError:
            self._is_overdue = True
            is_abandoned.set()
            raise

    def close(self) -> None:
        self._is_lost = True
        self._thread.submit(self._connection.close)
        self._thread.shutdown(wait=False)

    def _run(self, method: str, session: str | None, params: Message, is_abandoned: Event) -> Message:
        if self._is_lost:
            raise Disconnected
        self._is_busy, self._is_overdue = True, False
        try:
            return self._pages.run(method, session, params, is_abandoned)
        except (InvalidSessionIdException, HTTPError, OSError) as error:
            self._is_lost = True
            raise Disconnected from error
        except WebDriverException as error:
            raise CommandFailed(error.msg) from error
        finally:
            self._is_busy = False

    def _emit(self, method: str, params: Message, session: str | None) -> None:
        self._loop.call_soon_threadsafe(self._dispatch, {"method": method, "params": params, "sessionId": session})
