"""Defines tasks and their windows, as `dumpsys activity` lists them."""

from typing import Literal, NamedTuple

from pydantic import BaseModel


class Bounds(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top


class AppTask(BaseModel):
    """Android's task is one app's back stack, and its card in Recents."""

    id: int
    package: str
    is_home: bool = False
    mode: Literal["fullscreen", "multi-window", "pinned"] = "fullscreen"
    bounds: Bounds
    """The bounds are in the units of `display`, and reach under the system bars."""


class AppPair(BaseModel):
    """An app pair is an icon on the home screen that opens two apps in split screen."""

    packages: tuple[str, str]  # the top or left one first
    stop: int = 1
    """The divider's stop is 0 for about 30/70, 1 for 50/50 and 2 for 70/30."""


class Windows(BaseModel):
    tasks: list[AppTask] = []
    """The focused task comes first, and the rest by last use. The two of a split are next to each other."""

    @property
    def front(self) -> AppTask:
        return self.tasks[0]

    @property
    def pinned(self) -> AppTask | None:
        """Returns the task in picture-in-picture."""
        return next((task for task in self.tasks if task.mode == "pinned"), None)

    @property
    def groups(self) -> list[list[AppTask]]:
        """Returns the tasks that fill the screen together: one, or the two of a split, the top or left one first."""
        groups: list[list[AppTask]] = []
        for task in self.tasks:
            if task.mode == "multi-window" and groups and [each.mode for each in groups[-1]] == [task.mode]:
                groups[-1] = sorted([*groups[-1], task], key=lambda each: each.bounds)
            elif task.mode != "pinned":
                groups.append([task])
        return groups

    @property
    def split(self) -> list[AppTask]:
        """Returns the two panes on screen, the top or left one first, or nothing if the screen is not split."""
        return next((group for group in self.groups[:1] if len(group) == 2), [])

    @property
    def visible(self) -> list[AppTask]:
        """Returns the tasks on screen, the focused one first."""
        return [*self.tasks[: len(self.split) or 1], *filter(None, [self.pinned])]

    @property
    def recents(self) -> list[list[AppTask]]:
        """Returns the cards, newest first."""
        return [group for group in self.groups if not group[0].is_home]

    def group_of(self, task: AppTask) -> list[AppTask]:
        return next((group for group in self.groups if task in group), [task])
