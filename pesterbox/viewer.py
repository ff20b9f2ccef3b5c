"""This part of a `User` reads what is on the screen now. It takes no action."""

from pesterbox import actions
from pesterbox.client import AsyncEpisode
from pesterbox.looking import Name, as_seen, find_in
from pesterbox.observations import Element, Observation

TOUCH_SCREENS = ("phone", "tablet")


class Viewer:
    def __init__(self, episode: AsyncEpisode) -> None:
        self._episode = episode
        self._screen: actions.ScreenName | None = None
        self._seen: tuple[Element, Element] | None = None

    def use(self, screen: actions.ScreenName) -> None:
        """From now on, looks at this screen and acts on it."""
        self._screen = screen

    @property
    def instruction(self) -> str:
        return self._episode.instruction

    @property
    def observation(self) -> Observation:
        assert self._episode.observation
        return self._episode.observation

    @property
    def screen(self) -> actions.ScreenName:
        return self._screen or next(iter(self.observation.screens))

    @property
    def is_touch(self) -> bool:
        return self.screen in TOUCH_SCREENS

    @property
    def page(self) -> Element:
        """The tree, with `…` in place of whatever text is not wholly in view."""
        if not self._seen or self._seen[0] is not self._tree:
            self._seen = self._tree, as_seen(self._tree)
        return self._seen[1]

    @property
    def _tree(self) -> Element:
        screen = self.observation.screens[self.screen]
        assert screen.tree, "A User needs a tree: start with tree=True. On `cdp`, a page under a dialog has none."
        return screen.tree

    def see(self, name: Name, *, role: str | None = None, near: Name | None = None) -> Element | None:
        """What is in view now under this name, a control in preference to plain text.

        A string must be the whole name, and a pattern may match a part. `near` picks the match
        that shares the smallest row, card or section with that other name.
        """
        return find_in(self.page, name, role, near)
