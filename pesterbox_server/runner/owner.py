"""An owner has this process's live episodes. It holds a lease on each, and ends those whose lease has lapsed."""

import asyncio
import contextvars
import logging
import os
import socket
import time
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models.functions import Now

from episodes import hosts
from episodes.locking import in_database, with_episode
from episodes.models import Episode
from episodes.sites import site_of
from grading.registry import find_task
from pesterbox import browser_programs, programs
from pesterbox.actions import ScreenName
from pesterbox.conditions import DEFAULT_BROWSER, Conditions
from pesterbox.errors import ApiError
from pesterbox.messages import StartRequest
from pesterbox.observations import Observation
from pesterbox_server.runner import driving, leases, lifecycle, outages, outside
from pesterbox_server.runner.cdp.stepping import CdpStepper
from pesterbox_server.runner.forwarding import RemoteStepper, take_calls
from pesterbox_server.runner.siblings import WorkerDied, siblings
from pesterbox_server.runner.stepping import Stepper
from pesterbox_server.screens.cdp.browser import CdpBrowser
from pesterbox_server.screens.controller import ClosedByAgent, Controller, ControllerFault, SiteFault, UnusableBrowser
from pesterbox_server.screens.devices import is_device_host, is_web_host
from pesterbox_server.screens.headless import HeadlessController
from pesterbox_server.screens.headless_device import HeadlessDevice
from pesterbox_server.screens.proxy import Upstream
from pesterbox_server.screens.sandbox import Sandbox
from pesterbox_server.screens.shared_browser import SharedBrowser
from pesterbox_server.screens.warm_pool import WarmPool
from pesterbox_server.screens.web.browser import HeadlessBrowser
from pesterbox_server.screens.web_rules import Size
from pesterbox_server.screens.webdriver.browser import WebDriverBrowser
from pesterbox_server.screens.window import BrowserWindow
from sandbox_devices.sites import all_devices

logger = logging.getLogger(__name__)

SERVER_STOPPED = "The server stopped before the episode ended."


class Owner:
    def __init__(self) -> None:
        self.server = f"{socket.gethostname()}/{os.getpid()}/{uuid.uuid4().hex[:8]}"
        """The workers of one server are forked with the same value of this."""
        self.address: tuple[str, int] | None = None
        """One of several workers has a port of its own here, so that its browsers' requests come to it."""
        self._steppers: dict[UUID, Stepper] = {}
        self._headless = SharedBrowser()
        self._windows = WarmPool(settings.WARM_WINDOWS)
        self._background_tasks: list[asyncio.Task[None]] = []
        self._openings: dict[Stepper, asyncio.Timeout] = {}
        self._is_stopping = False

    @property
    def name(self) -> str:
        return self.name_of(siblings.number)

    def name_of(self, number: int) -> str:
        return f"{self.server}-{number}"

    def number_of(self, name: str) -> int | None:
        """Returns the number of the worker with this name, if it is one of this server's."""
        server, _, number = name.rpartition("-")
        return int(number) if server == self.server else None

    def start_background_tasks(self) -> None:
        if not self._background_tasks:
            jobs = [self._maintain_leases(), *([take_calls(self.name, self.held)] if settings.REDIS_URL else [])]
            self._background_tasks = [asyncio.create_task(job, context=contextvars.Context()) for job in jobs]

    async def start(
        self, request: StartRequest, origin: lifecycle.Origin, server: tuple[str, int]
    ) -> tuple[Episode, Observation | None]:
        self.start_background_tasks()
        episode = await in_database(self._create, request, origin)
        if not episode.venue.holds_screens:
            return episode, None
        stepper = self._steppers[episode.id] = (CdpStepper if episode.venue.gives_devtools else Stepper)(episode.id)
        try:
            async with stepper.turn, self._until_stopped(stepper):
                await self._open_screens(stepper, episode, request, Upstream(*self.address or server, episode.key))
        except (ControllerFault, ClosedByAgent, OSError) as error:
            is_the_sites = isinstance(error, SiteFault)
            cause = str(error) if is_the_sites else f"The browser did not start. {error}"
            await stepper.fail(cause)
            code = "browser_unusable" if isinstance(error, UnusableBrowser) else "browser_failed"
            raise ApiError("site_failed" if is_the_sites else code, cause, status=503) from error
        if episode.is_starting:
            await with_episode(episode.id, _start_clock)
        observation = await stepper.observe(request, is_first=True)
        if episode.screen == "window" and not episode.site:
            self._windows.refill()  # no sooner, or a spare would slow that picture, or never be needed
        if any(isinstance(each, HeadlessController) for each in stepper.screens.values()):
            self._headless.make_spare()
        return episode, observation

    def stepper(self, episode: Episode) -> Stepper | RemoteStepper:
        number = self.number_of(episode.owner) if episode.venue.holds_screens else siblings.choose_for(episode.id)
        if number and number != siblings.number:
            return SiblingStepper(episode, number)
        if episode.id in self._steppers or not episode.is_running or not episode.venue.holds_screens:
            return self.held(episode.id)
        if settings.REDIS_URL:
            return RemoteStepper(episode)
        message = f"The episode's browser belongs to another server process ({episode.owner}). Set REDIS_URL on both."
        raise ApiError("wrong_server", message, status=409)

    def cdp_stepper(self, episode_id: UUID) -> CdpStepper | None:
        """Returns the stepper of a running `cdp` episode, if this process has its browser."""
        stepper = self._steppers.get(episode_id)
        return stepper if isinstance(stepper, CdpStepper) and stepper.screens else None

    def held(self, episode_id: UUID) -> Stepper:
        return self._steppers.setdefault(episode_id, Stepper(episode_id))

    async def stop(self) -> None:
        self._is_stopping = True
        for job in self._background_tasks:
            job.cancel()
        live = [stepper for stepper in self._steppers.values() if stepper.screens or stepper in self._openings]
        await asyncio.gather(*map(self._cut_short, live))
        await asyncio.gather(self._headless.close(), self._windows.close())

    async def _cut_short(self, stepper: Stepper) -> None:
        if opening := self._openings.get(stepper):
            opening.reschedule(0)
            async with stepper.turn:
                pass  # what it had opened is closed by now
        await stepper.fail(SERVER_STOPPED)

    @asynccontextmanager
    async def _until_stopped(self, stepper: Stepper) -> AsyncIterator[None]:
        """A stopping server gives a browser no first page, and would itself wait for minutes on that browser."""
        if self._is_stopping:
            raise ControllerFault(SERVER_STOPPED)
        try:
            async with asyncio.timeout(None) as self._openings[stepper]:
                yield
        except TimeoutError:
            if self._is_stopping:
                raise ControllerFault(SERVER_STOPPED) from None
            raise
        finally:
            del self._openings[stepper]

    async def _open_screens(
        self, stepper: Stepper, episode: Episode, request: StartRequest, upstream: Upstream
    ) -> None:
        sandbox, home = Sandbox(upstream), hosts.start_url(episode)
        if episode.site:
            sandbox = outside.sandbox_for(episode, request, upstream)
            home = sandbox.home
        displays = find_task(episode.task).displays
        if isinstance(stepper, CdpStepper):
            if tuple(displays) != ("browser",):  # a device is one more page, as in the caller's own browser
                sandbox = Sandbox(upstream, lambda host: is_web_host(host) or is_device_host(host))
            stepper.screens["browser"] = stepper.hold(await CdpBrowser.open(sandbox, home, Size.parse(episode.window)))
            return
        for name in displays:
            if name == "browser":
                stepper.screens[name] = await self._open_browser(episode, sandbox, upstream, home)
            elif request.device:
                await driving.take_device(stepper, name, episode, request)
            else:
                stepper.screens[name] = await self._open_device(episode, name, upstream)

    async def _open_browser(self, episode: Episode, sandbox: Sandbox, upstream: Upstream, home: str) -> Controller:
        size, workspace_name = Size.parse(episode.window), site_of(episode, "files").title
        if episode.browser != DEFAULT_BROWSER:
            return await WebDriverBrowser.start(Conditions.of(episode).browser, upstream, home, size, workspace_name)
        if episode.screen == "headless":
            return await HeadlessBrowser.open(self._headless, sandbox, home, size, workspace_name)
        if not sandbox.is_outside:
            return await self._windows.open(upstream, home, episode.position, size)
        window = await BrowserWindow.start(size, sandbox)  # a spare has been locked down for our own sites
        await window.begin(upstream, home, None)
        return window

    async def _open_device(self, episode: Episode, name: ScreenName, upstream: Upstream) -> Controller:
        host = lifecycle.devices(find_task(episode.task))[name]
        home = hosts.start_url(episode) if hosts.start_site(episode) == host else hosts.site_url(episode, host)
        return await HeadlessDevice.open(self._headless, upstream, all_devices()[host].display, home)

    def _create(self, request: StartRequest, origin: lifecycle.Origin) -> Episode:
        with transaction.atomic():
            episode = lifecycle.create(request, origin)
            if episode.venue.has_proxy:
                self._admit(episode)
            if episode.venue.holds_screens:
                leases.take(self.name, episode)
                _hold_clock(episode)
        return episode

    def _admit(self, episode: Episode) -> None:
        browser = Conditions.of(episode).browser
        try:
            browser_programs.require_for(find_task(episode.task).displays, episode.screen, browser)
        except programs.MissingProgram as missing:
            raise ApiError("missing_program", str(missing), status=503) from None
        kind = episode.screen if browser == DEFAULT_BROWSER else browser
        if leases.count_for_admission(self.server, episode.screen, browser) >= (most := settings.MAX_LIVE[kind]):
            message = f"This server has {most} live {kind} episodes, its limit (PESTERBOX_MAX_{kind.upper()}). End one."
            raise ApiError("server_full", message, status=429)

    async def _maintain_leases(self) -> None:
        while True:
            try:
                await in_database(leases.renew, self.name, list(self._steppers))
                await in_database(leases.reap)
                await self._drop_idle()
            except Exception:
                logger.exception("Leases were not renewed.")
                await in_database(outages.drop_dead_connections)
            await asyncio.sleep(leases.RENEWAL_SECONDS)

    async def _drop_idle(self) -> None:
        for episode_id, stepper in list(self._steppers.items()):
            if stepper.turn.locked():
                continue
            if stepper.screens and time.monotonic() - stepper.last_used > settings.IDLE_SECONDS:
                await stepper.end("abandoned")
            if not stepper.screens and time.monotonic() - stepper.last_used > leases.RENEWAL_SECONDS:
                del self._steppers[episode_id]


class SiblingStepper(RemoteStepper):
    """Stands in for the `Stepper` that another worker of this server has."""

    def __init__(self, episode: Episode, number: int) -> None:
        super().__init__(episode)
        self._number = number

    async def _call(self, method: str, *arguments: object) -> object:
        try:
            return await siblings.call(self._number, _call_here, self._episode.id, method, arguments)
        except WorkerDied:
            if self._episode.venue.holds_screens:
                await Stepper(self._episode.id).fail(leases.OWNER_DIED)
            return await _call_here(self._episode.id, method, arguments)


async def _call_here(episode_id: UUID, method: str, arguments: tuple[object, ...]) -> object:
    return await getattr(owner.held(episode_id), method)(*arguments)


def _hold_clock(episode: Episode) -> None:
    if episode.venue.clock_waits_for_screens and not episode.is_stepped:
        episode.is_starting = True
        episode.save(update_fields=["is_starting"])


def _start_clock(episode: Episode) -> None:
    Episode.objects.filter(id=episode.id).update(started_at=Now(), is_starting=False)


owner = Owner()
