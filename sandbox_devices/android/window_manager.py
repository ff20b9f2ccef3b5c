"""Implements the rules of split screen and picture-in-picture. Places and distances are in dp."""

import math
from dataclasses import dataclass

from device_bridge.android.windows import AppTask, Bounds, Windows
from sandbox_devices.android.profiles import PIP_ASPECT, Profile

MIDDLE = 1
EDGE_SNAP_SHARE = 0.35
"""The divider snaps to an edge, which ends the split, from this share of the distance that it snaps to a stop."""
NEARLY_WIDEST = 0.9
STASHED_WIDTH = 32


@dataclass
class WindowManager:
    windows: Windows
    profile: Profile

    def bring_forward(self, task: AppTask) -> None:
        """Brings the task to the front, with the other pane of its split, and out of picture-in-picture."""
        if task.mode == "pinned":
            self._fill_screen(task)
        self._put_first(task, *(each for each in self.windows.group_of(task) if each is not task))

    def release(self, task: AppTask) -> None:
        """Ends the task's picture-in-picture, or its split, which leaves the other app in its place."""
        group, tasks = self.windows.group_of(task), self.windows.tasks
        if len(group) == 2:
            first = min(map(tasks.index, group))
            tasks[first : first + 2] = sorted(group, key=lambda each: each is task)
        for each in group:
            self._fill_screen(each)

    def remove(self, task: AppTask) -> None:
        self.release(task)
        self.windows.tasks.remove(task)

    # Split screen

    def split(self, first: AppTask, second: AppTask, stop: int = MIDDLE) -> None:
        for task in (first, second):
            self.release(task)
        self._put_first(second, first)
        self._lay_out(first, second, stop)

    def swap(self) -> None:
        """Swaps the panes. Each app keeps its size."""
        first, second = self.windows.split
        self._lay_out(second, first, 2 - self.profile.stop_of(first.bounds))

    def drag_divider(self, travel: float, *, is_fling: bool = False) -> None:
        first, second = self.windows.split
        stops, length = self.profile.stops, self.profile.length
        position = min(max(stops[self.profile.stop_of(first.bounds)] + travel, 0), length)
        if is_fling and travel > 0:
            target = length if position > stops[-1] else stops[-1]
        elif is_fling and travel < 0:
            target = 0 if position < stops[0] else stops[0]
        else:
            target = min(0, *stops, length, key=lambda at: abs(at - position) / (1 if at in stops else EDGE_SNAP_SHARE))
        if target in stops:
            self._lay_out(first, second, stops.index(target))
        else:
            self.release(first if target == 0 else second)

    # Picture-in-picture

    def pin(self, task: AppTask) -> None:
        """Opens picture-in-picture at the bottom right, over what was beneath the task, in place of any other."""
        for each in filter(None, (self.windows.pinned, task)):
            self.release(each)
        self.windows.tasks.remove(task)
        self.windows.tasks.append(task)
        task.mode = "pinned"
        self._settle(*self.profile.size, self.profile.default_pip)

    def drag_pip(self, dx: float, dy: float, *, is_fling: bool = False) -> None:
        """Slides the window to the nearer side, or stashes it there if more than half of it is pushed off."""
        bounds, (width, height) = self._pip.bounds, self.profile.size
        x, y = (bounds.left + bounds.right) / 2 + dx, (bounds.top + bounds.bottom) / 2 + dy
        if is_fling:
            further = max(width, height) / max(abs(dx), abs(dy), 1)
            self._settle(x + dx * further, y + dy * further, bounds.width)
            return
        was_stashed = self.is_stashed
        self._settle(x, y, bounds.width)
        if not (0 <= x <= width or was_stashed):
            left = STASHED_WIDTH - bounds.width if x < 0 else width - STASHED_WIDTH
            self._pip.bounds = self._pip.bounds._replace(left=left, right=left + bounds.width)

    def resize_pip(self, width: float) -> None:
        """Resizes the window about its centre, within the limits."""
        bounds, widest = self._pip.bounds, self.profile.widest_pip
        width = widest if width >= widest * NEARLY_WIDEST else max(width, self.profile.narrowest_pip)
        self._settle((bounds.left + bounds.right) / 2, (bounds.top + bounds.bottom) / 2, round(width))

    def restore_pip(self, earlier: Bounds) -> None:
        self._settle((earlier.left + earlier.right) / 2, (earlier.top + earlier.bottom) / 2, earlier.width)

    @property
    def is_stashed(self) -> bool:
        return self._pip.bounds.left < 0 or self._pip.bounds.right > self.profile.width

    @property
    def _pip(self) -> AppTask:
        assert self.windows.pinned
        return self.windows.pinned

    def _settle(self, x: float, y: float, width: int) -> None:
        area, height = self.profile.pip_area, round(width / PIP_ASPECT)
        left = area.left if x < self.profile.width / 2 else area.right - width
        top = min(max(math.floor(y - height / 2), area.top), area.bottom - height)
        self._pip.bounds = Bounds(left, top, left + width, top + height)

    def _lay_out(self, first: AppTask, second: AppTask, stop: int) -> None:
        first.mode = second.mode = "multi-window"
        first.bounds, second.bounds = self.profile.panes(stop)

    def _fill_screen(self, task: AppTask) -> None:
        task.mode, task.bounds = "fullscreen", self.profile.full_screen

    def _put_first(self, *tasks: AppTask) -> None:
        self.windows.tasks = [*tasks, *(other for other in self.windows.tasks if other not in tasks)]
