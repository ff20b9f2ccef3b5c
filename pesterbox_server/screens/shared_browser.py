"""Runs the one headless Chromium of a server process, in which each controller has a context of its own."""

import asyncio
from contextlib import AsyncExitStack

from pesterbox import programs
from pesterbox_server.screens import lockdown
from pesterbox_server.screens.browser import Browser, scratch_folder
from pesterbox_server.screens.controller import ControllerFault
from pesterbox_server.screens.devtools import DevTools, Disconnected


class SharedBrowser:
    browser: Browser

    def __init__(self) -> None:
        self._devtools: DevTools | None = None
        self._resources = AsyncExitStack()
        self._starting = asyncio.Lock()

    async def connect(self) -> DevTools:
        """Returns the connection to Chromium, which it starts if it never ran or has died."""
        async with self._starting:
            if not (self._devtools and self._devtools.is_connected):
                await self.close()
                folder = scratch_folder(self._resources)
                command = [str(programs.headless_chrome().require()), *lockdown.headless_flags(folder)]
                self.browser = await Browser.start(self._resources, folder, command, lockdown.environment(folder))
                devtools = DevTools(*self.browser.pipe)
                try:
                    await devtools.attach_to_pages()
                except Disconnected as error:
                    await self.browser.require_clean_exit()
                    raise ControllerFault("The headless browser quit as it started.") from error
                self._devtools = devtools
            return self._devtools

    async def close(self) -> None:
        self._devtools = None
        await self._resources.aclose()
