"""Counts, clocks and records the actions that an agent takes through `cdp_url`."""

import asyncio
import json
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from urllib.parse import urlsplit
from uuid import UUID

from episodes.events import log
from episodes.hosts import parse_host
from episodes.locking import with_episode
from episodes.models import Episode
from interruptions.events import ScriptClicked
from outside_site.apps import HOST
from pesterbox import actions
from pesterbox.messages import StepRequest
from pesterbox.sites import without_query
from pesterbox.text import made_storable
from pesterbox_server.runner import recording
from pesterbox_server.runner.stepping import Stepper, complete
from pesterbox_server.screens.cdp.browser import REPORT_BINDING, CdpBrowser
from pesterbox_server.screens.cdp.gestures import NAVIGATION, Gestures, typing
from pesterbox_server.screens.devtools import Message
from pesterbox_server.screens.tracking import Tab

TYPING_PAUSE = 1
"""After this many seconds with no key, what was typed is counted."""
MAX_URL_LENGTH = 2_000


@dataclass(frozen=True)
class Scripted:
    """A script took this action on the page that is this target."""

    action: actions.Action
    target: str
    click: ScriptClicked | None = None


class CdpStepper(Stepper):
    browser: CdpBrowser

    def __init__(self, episode_id: UUID) -> None:
        super().__init__(episode_id)
        self.gestures = Gestures()
        self.in_order = asyncio.Lock()
        """The agent's actions and reads take turns at this, so that none overtakes a step that is being counted."""
        self.running_scripts = Counter[str]()
        """This counts the agent's scripts that have not yet returned, in each of its sessions."""
        self._scripted: list[Scripted] = []
        self._pause: asyncio.TimerHandle | None = None
        self._pausing: asyncio.Task[None] | None = None

    def hold(self, browser: CdpBrowser) -> CdpBrowser:
        self.browser = browser
        browser.observe_pages(self._note_script)
        return browser

    def take_scripted(self) -> list[Scripted]:
        """Returns what scripts have done since it was last called. A click that leads to a page is one action."""
        taken, self._scripted = self._scripted, []
        return [each for each in taken if each.action != NAVIGATION] or taken[:1]

    async def count(self, action: actions.Action | None, click: ScriptClicked | None = None) -> None:
        """Makes a step of an action that has been taken. Call it while holding `in_order`."""
        if not action:
            return
        async with super()._taking_turn(), self._ending_on_failure():
            if not self.screens:
                return
            if click:
                await with_episode(self.episode_id, _log_while_running, click)
            url = await self.browser.follow()
            url = without_query(url) if self.browser.sandbox.is_outside else url
            action = actions.Navigate(url=made_storable(url[:MAX_URL_LENGTH])) if action == NAVIGATION else action
            result, state = await with_episode(self.episode_id, complete, action)
            request = StepRequest(actions=[action], format="jpeg")
            observation = await self._capture(state.episode, request)
            observation.results = [result]
            observation.done |= state.episode.steps >= state.episode.max_steps
            await self._count_loop(request, observation)
            await recording.record(self.episode_id, request, observation)
            if observation.done:
                await self._conclude("step_limit")

    def count_typing_soon(self) -> None:
        def start() -> None:
            self._pausing = asyncio.create_task(self._count_typing())

        if self._pause:
            self._pause.cancel()
        self._pause = asyncio.get_running_loop().call_later(TYPING_PAUSE, start)

    async def _count_typing(self) -> None:
        async with self.in_order:
            await self.count(self.gestures.end())

    @asynccontextmanager
    async def _taking_turn(self) -> AsyncIterator[None]:
        await self._count_typing()
        async with super()._taking_turn():
            yield

    def _note_script(self, method: str, params: Message, tab: Tab) -> None:
        """What happens while none of the agent's scripts runs is the page's own doing."""
        if not any(count > 0 for count in self.running_scripts.values()):
            return
        if method == "Page.frameRequestedNavigation" and params["frameId"] == tab.target:
            self._scripted.append(Scripted(NAVIGATION, tab.target))
        elif method == "Runtime.bindingCalled" and params["name"] == REPORT_BINDING:
            with suppress(KeyError, TypeError, ValueError):  # an agent can call the binding itself
                self._scripted.append(_reported(json.loads(params["payload"]), tab))


def _reported(report: Message, tab: Tab) -> Scripted:
    if "text" in report:
        return Scripted(typing(str(report["text"])), tab.target)
    host = parse_host(urlsplit(tab.url).netloc)
    click = ScriptClicked.told((host and host.site) or HOST, report["target"], report["through"])
    return Scripted(actions.Click(x=report["x"], y=report["y"]), tab.target, click)


def _log_while_running(episode: Episode, click: ScriptClicked) -> None:
    if episode.is_running:
        log(episode, click)
