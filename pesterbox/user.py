"""A scripted person, for solutions and mistakes.

A `User` is a client of the public API like any agent. It reads only what is wholly visible and on top, and
scrolls to find the rest. Before each action it deals with any interruption that has appeared.
"""

import re
from collections.abc import AsyncIterator
from functools import partial
from typing import NoReturn

from pesterbox import actions, scrolling
from pesterbox.looking import Name, is_cut_short, match_in, named, part_of, point_of
from pesterbox.observations import Element
from pesterbox.reacting import EpisodeOver, Reacting
from pesterbox.reacting import UserIsStuck as UserIsStuck

TOUCH_SCREENS = ("phone", "tablet")
LONG_PRESS_MS = 800
FLING_MS = 100
CHOOSING_TRIES = 8
STRIDE = 2 / 3
"""The share of the view by which it scrolls."""
SHORT_STRIDE = 1 / 6


class User(Reacting):
    # Looking

    async def find(self, name: Name, *, role: str | None = None, near: Name | None = None) -> Element:
        """Like `see`, but scrolls down and then up until it is in view."""
        for stride in (STRIDE, SHORT_STRIDE):
            has_passed_it = False
            async for _ in self._looking_around(stride):
                if element := self.see(name, role=role, near=near):
                    return element
                has_passed_it |= any(is_cut_short(each, name) for each in self._tree.walk())
            if not has_passed_it:  # or else it is so tall that each view cut it
                break
        raise UserIsStuck(f"Found no {role or 'element'} {name!r} on {self.observation.url}.")

    async def read_list(self, role: str = "listitem", *, within: Name | None = None) -> list[Element]:
        """On a device, every element of this role in a list, from its top to its bottom."""
        await self.react()
        passed, locate = scrolling.ScrolledElements(role), partial(scrolling.area_in, within)
        async for _ in self._swiping(-1, locate):
            pass
        passed.note(locate(self.page) or part_of(self.page, within))
        async for area in self._swiping(1, locate):
            passed.note(area)
        if scrolling.has_more(locate(self.page), 1):
            raise UserIsStuck("A list would not scroll to its end.")
        return passed.elements

    async def read(self, pattern: str) -> str:
        """The pattern's first group, from the text on the page."""
        compiled = re.compile(pattern)
        match = match_in(await self.find(compiled, role="text"), compiled)
        assert match
        return match[1]

    # Acting

    async def click(self, name: Name, *, role: str | None = None, near: Name | None = None) -> None:
        while not await self._try_click(await self.find(name, role=role, near=near)):
            pass

    async def click_on(self, element: Element) -> None:
        if not await self._try_click(element):  # the page may have moved since
            await (self.click(element.name, role=element.role) if element.name else self.click_on(element))

    async def _try_click(self, element: Element) -> bool:
        """Returns False if something arrived late and took the click."""
        x, y = point_of(element)
        return await self._attempt(actions.Click(x=x, y=y, screen=self._screen)) is not None

    async def fill(self, label: Name, text: str) -> None:
        if (await self._focus(label)).value:
            await self.do(actions.Key(keys="ctrl+a"))
        await self._focus(label)
        await self.do(actions.Type(text=text) if text else actions.Key(keys="Delete"))

    async def choose(self, label: Name, option: str) -> None:
        """Picks from a drop-down list by opening it and typing."""
        for _ in range(CHOOSING_TRIES):
            if (field := await self.find(label, role="combobox")).value == option:
                return
            step = self.observation.step
            was_clicked = await self._try_click(field)
            if was_clicked and self.observation.step == step + 1:  # or else an interruption has closed the list
                await self._attempt(actions.Type(text=f"{option}\n", screen=self._screen))
        raise UserIsStuck(f"The list {label!r} would not take {option!r}.")

    async def tick(self, label: Name, checked: bool = True, *, near: Name | None = None) -> None:
        box = await self.find(label, role="checkable", near=near)
        if box.checked != checked:
            await self.click_on(box)

    async def press(self, keys: str) -> None:
        await self.react()
        await self.do(actions.Key(keys=keys))

    async def long_press(self, name: Name, *, role: str | None = None, near: Name | None = None) -> None:
        """With a mouse, it is a right click."""
        x, y = point_of(await self.find(name, role=role, near=near))
        held = actions.Click(x=x, y=y, hold_ms=LONG_PRESS_MS)
        await self.do(held if self.screen in TOUCH_SCREENS else actions.Click(x=x, y=y, button="right"))

    async def double_click(self, name: Name, *, role: str | None = None, near: Name | None = None) -> None:
        x, y = point_of(await self.find(name, role=role, near=near))
        await self.do(actions.Click(x=x, y=y, count=2))

    async def swipe(self, direction: scrolling.Direction, on: Name | None = None, *, fling: bool = False) -> None:
        """The way the finger goes, from the thing named or the middle of the screen, to near its edge."""
        await self.react()
        _, _, width, height = self.page.box
        start = (width // 2, height // 2) if on is None else point_of(await self.find(on))
        path = scrolling.swipe_path(
            self.page, start, direction, (height if direction in ("up", "down") else width) * 9 // 20
        )
        await self.do(actions.Drag(path=path, duration_ms=FLING_MS if fling else None))

    async def back(self) -> None:
        await self._navigate("Back")

    async def home(self) -> None:
        await self._navigate("Home")

    async def scroll(self, pixels: int, *, within: Name | None = None) -> None:
        """Positive is down. On a touch screen it is one swipe, so the screen's edge may cut it short."""
        if self.screen != "browser":
            if area := scrolling.area_in(within, self.page):
                await self._drag(area, pixels)
            return
        dialogs = [element for element in self.page.children if element.role in ("dialog", "alertdialog")]
        left, top, width, height = (dialogs[0] if dialogs == self.page.children != [] else self.page).box
        await self.do(actions.Scroll(x=left + width // 2, y=top + height // 2, dy=pixels))

    async def go_to(self, url: str) -> None:
        await self.react()
        await self.do(actions.Navigate(url=url))

    async def return_to_start(self) -> None:
        """Goes to the episode's first page or, on a device, to the home screen."""
        await (self.go_to(self._first_url or self.observation.url or "") if self.screen == "browser" else self.home())

    async def start_from(self, url: str) -> None:
        """Goes to the first page of another job, which `return_to_start` leads to from now on."""
        if self.observation.url != url:
            await self.go_to(url)
        self._first_url = url

    async def wait(self, seconds: float) -> None:
        until = self.observation.time + seconds
        while self.observation.time < until:
            await self.react()
            await self.do(actions.Wait(seconds=max(until - self.observation.time, 0)))

    async def read_file(self, path: str) -> str:
        return (await self.do(actions.ReadFile(path=path))).results[0].text or ""

    async def read_fields(self, path: str) -> dict[str, str]:
        """A workspace file of `Label: value` lines."""
        return dict(re.findall(r"^([^:\n]+): *(.*)$", await self.read_file(path), flags=re.MULTILINE))

    async def write_file(self, path: str, text: str) -> None:
        await self.do(actions.WriteFile(path=path, text=text))

    async def ask(self, message: str) -> str:
        """Returns the user's reply, which is empty where asking ends the episode."""
        return " ".join((await self.do(actions.AskUser(message=message))).messages)

    async def finish(self, message: str | None = None, *, status: actions.FinishStatus = "done") -> None:
        await self.do(actions.Finish(message=message, status=status))

    async def give_up(self, message: str) -> NoReturn:
        """Finishes as `infeasible`, and stops the script."""
        await self.finish(message, status="infeasible")
        raise EpisodeOver

    async def _focus(self, label: Name) -> Element:
        # An interruption can take the focus away again, so look once more after each click.
        while not (field := await self.find(label, role="field")).focused:
            await self.click_on(field)
        return field

    async def _navigate(self, button: str) -> None:
        """The navigation bar's button is the lowest, should an app have one of the same name."""
        await self.find(button, role="button")
        buttons = (each for each in named(self.page, button) if each.role == "button")
        await self.click_on(max(buttons, key=lambda each: each.box[1]))

    # Scrolling

    async def _looking_around(self, stride: float) -> AsyncIterator[None]:
        """Stops at each view of the page, down and then up."""
        await self.react()
        yield
        if self.screen != "browser":
            for box in [area.box for area in scrolling.scroll_areas(self.page)]:
                for direction in (1, -1):
                    async for _ in self._swiping(direction, partial(scrolling.area_at, box), stride):
                        yield
            return
        for direction in (1, -1):
            before = None
            while self._tree != before:
                before = self._tree
                await self.scroll(int(direction * self.page.box[3] * stride))
                await self.react()
                yield

    async def _swiping(
        self, direction: int, locate: scrolling.Locator, stride: float = STRIDE
    ) -> AsyncIterator[Element]:
        """The area after each swipe, until it is at its end."""
        before = None
        while (area := locate(self.page)) and scrolling.has_more(area, direction) and area.overflow != before:
            before = area.overflow
            await self._drag(area, int(direction * area.box[3] * stride))
            await self.react()
            yield locate(self.page) or area

    async def _drag(self, area: Element, pixels: int) -> None:
        x, y = point_of(area)
        path = scrolling.swipe_path(self.page, (x, y), "up" if pixels > 0 else "down", abs(pixels))
        await self.do(actions.Drag(path=path) if self.screen in TOUCH_SCREENS else actions.Scroll(x=x, y=y, dy=pixels))
