"""Tells a hang or a crash that the agent caused, which is graded, from one that it did not, which is an error."""

import asyncio
import logging
from collections.abc import Collection
from typing import Any

from django.conf import settings

from pesterbox_server.screens.browser import Browser
from pesterbox_server.screens.controller import ClosedByAgent, ControllerFault
from pesterbox_server.screens.proxy import Proxy

logger = logging.getLogger(__name__)

TIMEOUT_PARTS = 2
"""The timeout is counted in parts, so that a pause of this process, however long, uses up only one."""


class Health:
    def __init__(self, browser: Browser, proxy: Proxy) -> None:
        self._browser = browser
        self._proxy = proxy
        self._has_had_input = False
        self.is_handling_input = False
        """This is true from an action until the next screenshot."""
        self.is_broken_by_agent = False
        self._crash: Exception | None = None

    def note_input(self) -> None:
        self._has_had_input = self.is_handling_input = True

    def note_screenshot(self) -> None:
        self.is_handling_input = False

    def note_crash(self, status: str) -> None:
        """Records that a page's process ended, with the status that Chromium reported."""
        is_agents = self.is_handling_input and status in ("crashed", "oom")
        self._crash = self._crash or (
            self.blame_agent("crashed a page") if is_agents else ControllerFault(f"A page's process ended ({status}).")
        )

    def require_no_crash(self) -> None:
        if self._crash:
            raise self._crash

    async def wait_for_any(self, answers: Collection[asyncio.Future[Any]]) -> None:
        """Waits for an answer, or raises TimeoutError. Time in which a page waits for our server does not count."""
        silent_parts, seconds = 0, settings.ANSWER_TIMEOUT / TIMEOUT_PARTS
        while not (await asyncio.wait(answers, timeout=seconds, return_when=asyncio.FIRST_COMPLETED))[0]:
            silent_parts = 0 if self._proxy.unanswered_requests else silent_parts + 1
            if silent_parts == TIMEOUT_PARTS:
                raise TimeoutError

    def explain_silence(self) -> Exception:
        if self._has_had_input and not self._browser.is_suspended:
            return self.blame_agent("made the browser hang")
        return ControllerFault(f"The browser did not answer within {settings.ANSWER_TIMEOUT} s.")

    def blame_agent(self, cause: str) -> ClosedByAgent:
        logger.warning("An agent's input %s, so its episode is graded as it stands.", cause)
        self.is_broken_by_agent = True
        return ClosedByAgent()
