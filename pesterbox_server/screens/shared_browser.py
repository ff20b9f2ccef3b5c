"""Runs the one headless Chromium of a server process, in which each controller has a context of its own."""

import asyncio
import contextvars
from contextlib import AsyncExitStack, suppress

from django.conf import settings

from pesterbox import programs
from pesterbox_server.screens import lockdown
from pesterbox_server.screens.browser import Browser, scratch_folder
from pesterbox_server.screens.contexts import Context
from pesterbox_server.screens.controller import ControllerFault
from pesterbox_server.screens.devtools import CommandFailed, DevTools, Disconnected


class SharedBrowser:
    browser: Browser

    def __init__(self) -> None:
        self._devtools: DevTools | None = None
        self._resources = AsyncExitStack()
        self._starting = asyncio.Lock()
        self._spare: asyncio.Task[Context | None] | None = None

    async def connect(self) -> DevTools:
        """Returns the connection to Chromium, which it starts if it never ran or has died."""
        async with self._starting:
            if not (self._devtools and self._devtools.is_connected):
                await self.close()
                folder = scratch_folder(self._resources)
                command = [str(programs.headless_chrome().require()), *lockdown.headless_flags(folder)]
                self.browser = await Browser.start(self._resources, folder, command, lockdown.environment(folder))
                devtools = await self.browser.connect()
                try:
                    await devtools.attach_to_pages()
                except Disconnected as error:
                    raise ControllerFault("The headless browser died.") from error
                self._devtools = devtools
            return self._devtools

    async def take_context(self, devtools: DevTools) -> Context:
        """Returns the spare context if it is sound, and else a new one. No context is ever used twice."""
        spare, self._spare = self._spare, None
        if spare and (context := await spare):
            if context.devtools is devtools and context.is_usable:
                return context
            context.discard()
        return await asyncio.wait_for(Context.create(devtools), settings.ANSWER_TIMEOUT)

    def make_spare(self) -> None:
        async def create(devtools: DevTools) -> Context | None:
            with suppress(Disconnected, CommandFailed, OSError):  # a timeout too; the start that needs one will say why
                return await asyncio.wait_for(Context.create(devtools), settings.ANSWER_TIMEOUT / 2)
            return None

        if self._devtools and not self._spare:
            self._spare = asyncio.create_task(create(self._devtools), context=contextvars.Context())

    async def close(self) -> None:
        spare, self._spare, self._devtools = self._spare, None, None
        if spare and not spare.cancel() and (context := spare.result()):
            context.discard()
        await self._resources.aclose()
