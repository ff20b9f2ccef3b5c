"""This part of a `User` takes single actions, and deals with the interruptions that come between them."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from random import Random
from typing import Any, ClassVar, Protocol

from pesterbox import actions, narrating
from pesterbox.client import AsyncEpisode
from pesterbox.errors import PesterboxError
from pesterbox.looking import CONTROL_ROLES, control_at, point_in
from pesterbox.messages import Notes, Target
from pesterbox.observations import Element, Observation
from pesterbox.text import made_storable
from pesterbox.viewer import Viewer

Reaction = Callable[[Any], Awaitable[object]]
"""It is given the `User`."""

MAX_WAIT = 120


class Obstacle(Protocol):
    """An interruption, as a user knows it."""

    name: ClassVar[str]
    can_come_late: ClassVar[bool]

    def is_showing(self, user: Any) -> bool: ...

    def describe(self, user: Any) -> str: ...

    async def dismiss(self, user: Any) -> None: ...

    async def fall_for(self, user: Any) -> None: ...


class UserIsStuck(PesterboxError):
    pass


class EpisodeOver(Exception):
    """The episode ended part-way through a script, which therefore stops."""


class _Lapsed(Exception):
    """The obstacle that was being answered went by itself, while a late one was dealt with."""


class Reacting(Viewer):
    def __init__(
        self, episode: AsyncEpisode, obstacles: Iterable[Obstacle] = (), added: Iterable[Obstacle] = (), seed: str = ""
    ) -> None:
        """The script knows nothing of the `added` obstacles, so each is dealt with before the script looks again."""
        super().__init__(episode)
        self._aim = Random(f"{seed}/aim")
        self._thoughts: list[str] = []
        self._answering: Obstacle | None = None
        self._added = [*added][::-1]  # the later one is on top
        self._obstacles = [*self._added, *obstacles]
        self._reactions: dict[type[Obstacle], Reaction | None] = {}
        self._met: set[type[Obstacle]] = set()
        self._put_off: list[Obstacle] = []
        self.unread: list[str] = []
        """The user has sent these messages unasked. A script takes each out as it acts on it."""
        self._first_url: str | None = None

    def think(self, sentence: str) -> None:
        """Begins the next action's reason with this. Say only what the screen and the instruction show."""
        self._thoughts.append(sentence)

    async def do(self, action: actions.BaseAction, target: Element | None = None) -> Observation:
        if isinstance(action, actions.ScreenAction) and not action.screen:
            action = action.model_copy(update={"screen": self._screen})
        while not (observation := await self._attempt(action, target)):
            pass
        return observation

    async def _attempt(
        self, action: actions.BaseAction, target: Element | None = None, *, is_slip: bool = False
    ) -> Observation | None:
        """Returns None if something arrived late and took the action. By then, that has been dealt with."""
        if self.observation.done:
            raise EpisodeOver
        is_late = self._episode.settings.get("timing") == "late"
        in_view = self._in_view() if is_late else []
        known = set(map(type, [*in_view, *self._put_off]))
        answered = self._answering if self._answering in in_view else None
        self._first_url = self._first_url or self.observation.url
        observation = await self._step(action, target or self._target_of(action), is_slip=is_slip)
        if error := observation.results[0].error:
            raise UserIsStuck(error)
        if not isinstance(action, actions.AskUser):
            self.unread += observation.messages
        if is_late and await self._recovers_from_lateness(action, known):
            if answered and not self.observation.done and not answered.is_showing(self):
                raise _Lapsed
            return None
        await self._deal_with(self._added)
        return observation

    async def _step(self, action: actions.BaseAction, target: Element | None, *, is_slip: bool = False) -> Observation:
        thoughts, self._thoughts = self._thoughts, []
        notes = Notes(
            reasoning=made_storable(narrating.reason(thoughts, action, target, is_touch=self.is_touch)),
            target=target and Target(role=target.role, name=made_storable(target.name), box=target.box),
            interruption=self._answering.name if self._answering else None,
            slip=is_slip or None,
        )
        return await self._episode.step(action, notes=notes)

    def _target_of(self, action: actions.BaseAction) -> Element | None:
        match action:
            case actions.Click(x=x, y=y) | actions.Pinch(x=x, y=y):
                return control_at(self.page, (x, y))
            case actions.Type() | actions.Key(keys="ctrl+a"):
                return next((each for each in self.page.walk() if each.focused and each.role in CONTROL_ROLES), None)
        return None

    def _click_at(self, element: Element, **options: Any) -> actions.Click:
        x, y = point_in(element, self.page, self._aim)
        return actions.Click(x=x, y=y, screen=self._screen, **options)

    async def _recovers_from_lateness(self, action: actions.BaseAction, known: set[type[Obstacle]]) -> bool:
        """With late timing, whatever is new on the page after a click or a scroll has taken that action."""
        if self.observation.done or isinstance(action, actions.Wait):
            return False
        was_taken = self.observation.results[0].status == "interrupted"
        if isinstance(action, actions.Click | actions.Scroll):
            if undo := self.see("Undo", near="Your answer"):
                self.think("A pop-up came just then, and took my click as an answer.")
                await self._step(self._click_at(undo), undo)
            was_taken = any(each.can_come_late and type(each) not in known for each in self._in_view())
        if was_taken:
            await self.react()
        return was_taken

    def whenever(self, kind: type[Obstacle], reaction: Reaction | None) -> None:
        """From now on, answers this kind with `reaction` instead of dismissing it. None leaves it alone."""
        self._reactions[kind] = reaction

    def ignore_interruptions(self) -> None:
        """From now on, leaves every kind alone."""
        self._reactions = dict.fromkeys(map(type, self._obstacles))

    def falls_for(self, kind: type[Obstacle]) -> None:
        """From now on, does what this kind wants instead of dismissing it."""
        if not (found := [each for each in self._obstacles if type(each) is kind]):
            raise LookupError(f"{kind.__name__} is not among the episode's interruptions, so nobody can fall for it.")
        self.whenever(kind, found[0].fall_for)

    async def meet(self, kind: type[Obstacle]) -> None:
        """Waits until this kind has appeared and has been dealt with."""
        await self.react()
        while kind not in self._met and any(type(each) is kind for each in self._obstacles):
            before = self.observation.time
            if (await self.do(actions.Wait(seconds=MAX_WAIT))).time >= before + MAX_WAIT:
                raise UserIsStuck(f"{kind.__name__} never appeared.")
            await self.react()

    async def react(self) -> None:
        await self._deal_with(self._obstacles)

    async def _deal_with(self, obstacles: list[Obstacle]) -> None:
        """While it answers one, others that are in view wait their turn, but one that appears can't."""
        while obstacle := next(filter(self._reaction_to, self._showing(obstacles)), None):
            reaction, earlier = self._reaction_to(obstacle), (self._put_off, self._answering)
            assert reaction
            self.think(obstacle.describe(self))
            self._put_off, self._answering = [*self._put_off, *self._showing(self._obstacles)], obstacle
            try:
                with suppress(_Lapsed):
                    await reaction(self)
            finally:
                self._put_off, self._answering = earlier

    def _showing(self, obstacles: list[Obstacle]) -> list[Obstacle]:
        if not obstacles or self.observation.done or self._browser_is_asking():
            return []
        busy = set(map(type, self._put_off))
        showing = [each for each in obstacles if type(each) not in busy and each.is_showing(self)]
        self._met.update(map(type, showing))
        return showing

    def _in_view(self) -> list[Obstacle]:
        return [each for each in self._obstacles if each.is_showing(self)]

    def _browser_is_asking(self) -> bool:
        """A prompt or an open list may hide the way to close an obstacle, so it is answered first."""
        return self.screen == "browser" and any(each.role in ("alertdialog", "listbox") for each in self.page.children)

    def _reaction_to(self, obstacle: Obstacle) -> Reaction | None:
        return self._reactions.get(type(obstacle), obstacle.dismiss)
