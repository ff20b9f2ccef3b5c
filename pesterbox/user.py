"""A scripted person, for solutions and mistakes.

A `User` is a client of the public API like any agent. It reads only what is wholly visible and on top, and
scrolls to find the rest. Before each action it deals with any interruption that has appeared.
"""

import re
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from functools import partial
from typing import NoReturn

from pesterbox import actions, scrolling
from pesterbox.looking import CUT, DIALOG_ROLES, Name, find_in, is_cut_short, match_in, named, part_of, point_of
from pesterbox.narrating import quoted
from pesterbox.observations import Element
from pesterbox.reacting import EpisodeOver, Reacting
from pesterbox.reacting import UserIsStuck as UserIsStuck

LONG_PRESS_MS = 800
FLING_MS = 100
CHOOSING_TRIES = 8
MAX_NOTE_LENGTH = 200
MAX_FILE_LENGTH = 900
STRIDE = 2 / 3
"""The share of the view by which it scrolls."""
SHORT_STRIDE = 1 / 6


class User(Reacting):
    _left_behind: Sequence[tuple[str | None, Element]] = ()
    """These are the address and the tree of each view of this page that it has scrolled down from."""
    _went_to: tuple[str, int] | None = None

    # Looking

    async def find(self, name: Name, *, role: str | None = None, near: Name | None = None) -> Element:
        """Like `see`, but scrolls until it is in view: down and then up, unless it was passed on the way down."""
        is_asked_for = isinstance(name, str) and name in self.instruction
        missing = f"{quoted(str(name)) if is_asked_for else 'What I need next'} is not in view."
        for stride in (STRIDE, SHORT_STRIDE):
            has_passed_it = False
            async for _ in self._looking_around(stride, missing, lambda view: bool(find_in(view, name, role, near))):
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
        async for _ in self._swiping(-1, locate, "The list starts further up."):
            pass
        self.note(passed.add(locate(self.page) or part_of(self.page, within)))
        async for area in self._swiping(1, locate, "The list goes on."):
            self.note(passed.add(area))
        if scrolling.has_more(locate(self.page), 1):
            raise UserIsStuck("A list would not scroll to its end.")
        return passed.elements

    async def read(self, pattern: str) -> str:
        """The pattern's first group, from the text on the page."""
        compiled = re.compile(pattern)
        match = match_in(await self.find(compiled, role="text"), compiled)
        assert match
        self.note([match[0]])
        return match[1]

    async def read_value(self, label: Name) -> str:
        """The text in a field, which it scrolls through if need be."""
        field = await self.find(label, role="field")
        while field.value == CUT and scrolling.has_more(field, 1):
            await self._drag(field, int(field.box[3] * STRIDE), "The text goes on below.")
            field = await self.find(label, role="field")
        if field.overflow:  # all of it has now been in view
            field = find_in(self._tree, label, "field", None) or field
        text = field.value or ""
        lines = " / ".join(line.strip() for line in text.splitlines() if line.strip())
        self.think(f"It says {quoted(lines, MAX_FILE_LENGTH)}." if lines else "It is empty.")
        return text

    def note(self, texts: Iterable[str]) -> None:
        """Has the next reason quote what was read, since a model's history soon loses the screenshot."""
        if listed := ", ".join(quoted(text, MAX_NOTE_LENGTH) for text in texts if text):
            self.think(f"I read {listed}.")

    # Acting

    async def click(self, name: Name, *, role: str | None = None, near: Name | None = None) -> None:
        while not await self._try_click(await self.find(name, role=role, near=near)):
            pass

    async def open(self, name: Name) -> None:
        """On a device, taps a row of a list in which every row leads to a page, from which Back returns."""
        await self.click(name, role="button")

    async def click_on(self, element: Element) -> None:
        if not await self._try_click(element):  # the page may have moved since
            await (self.click(element.name, role=element.role) if element.name else self.click_on(element))

    async def _try_click(self, element: Element) -> bool:
        """Returns False if something arrived late and took the click."""
        return await self._attempt(self._click_at(element), element) is not None

    async def fill(self, label: Name, text: str) -> None:
        while (await self._focus(label)).value:
            await self.do(actions.Key(keys="ctrl+a"))
            if (await self.find(label, role="field")).focused:  # or else the next click will undo the selection
                break
        await self.do(actions.Type(text=text) if text else actions.Key(keys="Delete"))

    async def choose(self, label: Name, option: str) -> None:
        """Picks from a drop-down list by opening it and typing."""
        for _ in range(CHOOSING_TRIES):
            if (field := await self.find(label, role="combobox")).value == option:
                return
            step = self.observation.step
            was_clicked = await self._try_click(field)
            if was_clicked and self.observation.step == step + 1:  # or else an interruption has closed the list
                await self._attempt(actions.Type(text=f"{option}\n", screen=self._screen), field)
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
        element = await self.find(name, role=role, near=near)
        how = {"hold_ms": LONG_PRESS_MS} if self.is_touch else {"button": "right"}
        await self.do(self._click_at(element, **how), element)

    async def double_click(self, name: Name, *, role: str | None = None, near: Name | None = None) -> None:
        element = await self.find(name, role=role, near=near)
        await self.do(self._click_at(element, count=2), element)

    async def swipe(self, direction: scrolling.Direction, on: Name | None = None, *, fling: bool = False) -> None:
        """The way the finger goes, from the thing named or the middle of the screen, to near its edge."""
        await self.react()
        _, _, width, height = self.page.box
        element = None if on is None else await self.find(on)
        start = point_of(element) if element else (width // 2, height // 2)
        path = scrolling.swipe_path(
            self.page, start, direction, (height if direction in ("up", "down") else width) * 9 // 20
        )
        await self.do(actions.Drag(path=path, duration_ms=FLING_MS if fling else None), element)

    async def back(self) -> None:
        await self._navigate("Back")

    async def home(self) -> None:
        await self._navigate("Home")

    async def scroll(self, pixels: int, *, within: Name | None = None, why: str = "") -> None:
        """Positive is down. On a touch screen it is one swipe, so the screen's edge may cut it short.

        A page that is at its end is left alone.
        """
        if self.screen != "browser":
            if area := scrolling.area_in(within, self.page):
                await self._drag(area, pixels, why)
            return
        dialogs = [element for element in self.page.children if element.role in DIALOG_ROLES]
        scrolled = dialogs[0] if dialogs == self.page.children != [] else self.page
        if scrolled.overflow and not scrolling.has_more(scrolled, pixels):
            return
        self._left_behind = [*self._views_above(), (self.observation.url, self.page)] if pixels > 0 else ()
        left, top, width, height = scrolled.box
        self.think(why)
        await self.do(actions.Scroll(x=left + width // 2, y=top + height // 2, dy=pixels), scrolled)

    async def go_to(self, url: str) -> None:
        await self.react()
        if self._went_to != (url, self.observation.step):  # or else it has only just come
            await self.do(actions.Navigate(url=url))
            self._went_to = url, self.observation.step

    async def return_to_start(self) -> None:
        """Goes to the episode's first page or, on a device, to the home screen."""
        await (self.go_to(self._first_url or self.observation.url or "") if self.screen == "browser" else self.home())

    async def start_from(self, url: str) -> None:
        """Goes to the first page of another job, which `return_to_start` leads to from now on."""
        if self.observation.url != url:
            await self.go_to(url)
        self._first_url = url

    async def wait(self, seconds: float, *, why: str = "") -> None:
        until = self.observation.time + seconds
        while self.observation.time < until:
            await self.react()
            self.think(why)
            await self.do(actions.Wait(seconds=max(until - self.observation.time, 0)))

    async def read_file(self, path: str) -> str:
        await self.react()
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

    def _views_above(self) -> list[tuple[str | None, Element]]:
        return [each for each in self._left_behind if each[0] == self.observation.url]

    async def _looking_around(self, stride: float, why: str, is_in: Callable[[Element], bool]) -> AsyncIterator[None]:
        """Stops at each view of the page."""
        await self.react()
        yield
        if self.screen != "browser":
            for box in [area.box for area in scrolling.scroll_areas(self.page)]:
                for direction in (1, -1):
                    async for _ in self._swiping(direction, partial(scrolling.area_at, box), why, stride):
                        yield
            return
        for direction in (-1, 1) if any(is_in(view) for _, view in self._views_above()) else (1, -1):
            before = None
            while self._tree != before:
                before = self._tree
                await self.scroll(int(direction * self.page.box[3] * stride), why=why)
                await self.react()
                yield

    async def _swiping(
        self, direction: int, locate: scrolling.Locator, why: str, stride: float = STRIDE
    ) -> AsyncIterator[Element]:
        """The area after each swipe, until it is at its end."""
        before = None
        while (area := locate(self.page)) and scrolling.has_more(area, direction) and area.overflow != before:
            before = area.overflow
            await self._drag(area, int(direction * area.box[3] * stride), why)
            await self.react()
            yield locate(self.page) or area

    async def _drag(self, area: Element, pixels: int, why: str) -> None:
        self.think(why)
        x, y = point_of(area)
        path = scrolling.swipe_path(self.page, (x, y), "up" if pixels > 0 else "down", abs(pixels))
        await self.do(actions.Drag(path=path) if self.is_touch else actions.Scroll(x=x, y=y, dy=pixels), area)
