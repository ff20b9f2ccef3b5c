import asyncio
import math
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit
from uuid import UUID

from autobahn.exception import Disconnected
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.db import transaction
from django.http.cookie import parse_cookie

from episodes import cookies, hosts
from episodes.live import CHANGED, group_name
from episodes.locking import in_database, with_episode
from episodes.models import Episode
from interruptions import engine
from interruptions.drawing import page_state

EPISODE_ENDED = 4000


class PageSocket(AsyncJsonWebsocketConsumer):
    """Sends a page its whole state on connecting and after each change, so a reconnect misses nothing."""

    episode_id: UUID | None = None
    site: str
    timer: asyncio.TimerHandle | None = None

    async def connect(self) -> None:
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in self.scope["headers"]}
        if authorised := await in_database(_authorise, headers):
            self.episode_id, self.site = authorised
            await self.channel_layer.group_add(group_name(self.episode_id), self.channel_name)
            await self.accept()
            await self.episode_changed({})
        else:
            await self.close()

    async def disconnect(self, code: int) -> None:
        self._set_timer(None)
        if self.episode_id:
            await self.channel_layer.group_discard(group_name(self.episode_id), self.channel_name)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None, **_: Any) -> None:
        """Pages only listen. Changes go through forms, which carry a CSRF token."""

    async def episode_changed(self, message: dict[str, Any]) -> None:
        assert self.episode_id
        state, seconds_to_next = await with_episode(self.episode_id, _read, self.site)
        self._set_timer(seconds_to_next)
        with suppress(Disconnected):  # the page has just gone
            await (self.send_json(state) if state else self.close(EPISODE_ENDED))

    def _set_timer(self, seconds: float | None) -> None:
        if self.timer:
            self.timer.cancel()
        if seconds is not None:
            self.timer = asyncio.get_running_loop().call_later(
                seconds, lambda: asyncio.create_task(self.channel_layer.send(self.channel_name, CHANGED))
            )


@transaction.atomic
def _authorise(headers: dict[str, str]) -> tuple[UUID, str] | None:
    address = headers.get("host", "")
    host = hosts.parse_host(address, headers.get(hosts.STAMP_HEADER.lower(), ""))
    if not host or not host.exists or urlsplit(headers.get("origin", "")).netloc != address:
        return None
    episode = host.running_episode()
    if episode and (host.is_outside or cookies.has_session(episode, parse_cookie(headers.get("cookie", "")))):
        return episode.id, host.site
    return None


def _read(episode: Episode, site: str) -> tuple[dict[str, Any] | None, float | None]:
    if not episode.is_running:
        return None, None
    if episode.is_stepped:
        return page_state(episode, site), None
    next_change = engine.next_change(episode)  # asked first, so nothing falls due between the two
    engine.advance(episode)
    state = page_state(episode, site)
    next_second = math.floor(episode.time) + 1 if "view" in state else None
    times = [time for time in (next_change, engine.next_change(episode), next_second) if time is not None]
    return state, min(times) - episode.time if times else None
