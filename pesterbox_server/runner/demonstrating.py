"""Plays the reference as `reference,files=browser,slips=0.2` asks, for demonstrations."""

from collections.abc import Iterable
from random import Random
from typing import Literal, Self

from pydantic import BaseModel, Field

from pesterbox import actions
from pesterbox.agents.options import read_settings
from pesterbox.client import AsyncEpisode
from pesterbox.looking import Name
from pesterbox.narrating import called
from pesterbox.observations import Element
from pesterbox.reacting import Obstacle
from pesterbox.slips import Slip, slips_of_a_finger, slips_of_a_mouse
from pesterbox.user import User
from sandbox_sites.files import driver as files

MAX_SLIPS = 3


class Style(BaseModel, extra="forbid", frozen=True):
    files: Literal["tool", "browser"] = "tool"
    slips: float = Field(default=0, ge=0, le=1)
    """This is the chance of a slip at each click that allows one."""

    @classmethod
    def of(cls, agent: str) -> Self:
        name, *settings = agent.split(",")
        return read_settings(cls, name, settings)


class Demonstrator(User):
    def __init__(
        self, episode: AsyncEpisode, own: Iterable[Obstacle], added: Iterable[Obstacle], seed: str, style: Style
    ) -> None:
        super().__init__(episode, own, added, seed)
        self._style = style
        self._slipping = Random(f"{seed}/slips")
        self._slips_left = MAX_SLIPS
        self._is_repairing = False

    async def read_file(self, path: str) -> str:
        return await (files.read_in_its_tab(self, path) if self._uses_browser_for_files else super().read_file(path))

    async def write_file(self, path: str, text: str) -> None:
        if self._uses_browser_for_files:
            return await files.write_in_its_tab(self, path, text)
        return await super().write_file(path, text)

    async def click(self, name: Name, *, role: str | None = None, near: Name | None = None) -> None:
        if self._will_slip():
            await self._slip_from(await self.find(name, role=role, near=near))
        await super().click(name, role=role, near=near)

    async def open(self, name: Name) -> None:
        if self._will_slip():
            await self._slip_from(await self.find(name, role="button"), is_row=True)
        await super().click(name, role="button")

    async def fill(self, label: Name, text: str) -> None:
        if self._will_slip() and not (field := await self.find(label, role="field")).focused:
            await self._slip_from(field)
        await super().fill(label, text)

    async def tick(self, label: Name, checked: bool = True, *, near: Name | None = None) -> None:
        if self._will_slip() and (box := await self.find(label, role="checkable", near=near)).checked != checked:
            await self._slip_from(box)
        await super().tick(label, checked, near=near)

    @property
    def _uses_browser_for_files(self) -> bool:
        return self._style.files == "browser" and self.screen == "browser"

    def _will_slip(self) -> bool:
        """On a desktop, a stray click would bring another window to the front."""
        is_allowed = self._slips_left and not self._is_repairing and self.screen != "desktop"
        return bool(is_allowed) and self._slipping.random() < self._style.slips

    async def _slip_from(self, target: Element, *, is_row: bool = False) -> None:
        if self.is_touch:
            slips = list(slips_of_a_finger(self.page, target, self._slipping, is_row=is_row))
        else:
            slips = list(slips_of_a_mouse(self.page, target, self._slipping))
        if not slips:
            return
        slip, page = self._slipping.choice(slips), self.observation.url
        self._slips_left -= 1
        self._is_repairing = True
        try:
            click = actions.Click(x=slip.point[0], y=slip.point[1], screen=self._screen)
            if await self._attempt(click, target, is_slip=True):
                await self._repair(slip, target, page)
        finally:
            self._is_repairing = False

    async def _repair(self, slip: Slip, target: Element, page: str | None) -> None:
        await self.react()
        what = f"hit {called(slip.hit)}, and I meant" if slip.hit else "missed"
        self.think(f"My click {what} {called(target)}.")
        if slip.hit and slip.sort == "checkbox":
            await self.tick(slip.hit.name, bool(slip.hit.checked))
        elif slip.sort == "row":
            await self.back()
        elif page and self.observation.url != page:  # even a miss may land on a card that is one big link
            await self.do(actions.System(button="back"))
            if self.observation.url != page:  # an interruption has added to the history
                await self.go_to(page)
