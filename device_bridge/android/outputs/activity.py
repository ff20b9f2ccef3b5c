"""Parses `dumpsys activity`: its `activities`, `containers` and `recents`, and the launcher's own dump."""

import re
from collections.abc import Iterator

from pydantic import BaseModel, computed_field

from device_bridge.android.outputs.display import Display, parse_display
from device_bridge.android.outputs.lines import (
    Node,
    bounds_in,
    checked_output,
    expect,
    parse_tree,
    reject_if_truncated,
    unterminated_line,
    value_in,
)
from device_bridge.android.windows import Bounds
from device_bridge.errors import DeviceError

SPLIT_MODES = ("multi-window", "split-screen-primary", "split-screen-secondary")
TREE = "Task display areas in top down Z order:"
_TASK = r"\* Task\{\w+ #(\d+) |#\d+ Task=(\d+) "
_ACTIVITY = r"ActivityRecord\{\w+ u\d+ (\S+?/[^\s}]+)\}? t(-?\d+)"


class TaskRecord(BaseModel):
    id: int
    type: str
    mode: str
    visible: bool
    bounds: Bounds | None
    package: str | None
    """The package of the root activity. A task that only holds others, such as a stage of a split, has none."""


class TaskTree(BaseModel):
    tasks: list[TaskRecord]  # from the top down

    @computed_field  # type: ignore[prop-decorator]
    @property
    def split(self) -> list[TaskRecord]:
        """Returns the two panes, the top or left one first."""
        panes = [each for each in self.tasks if each.package and each.visible and each.mode in SPLIT_MODES]
        return sorted(panes, key=lambda each: each.bounds or ()) if len(panes) == 2 else []

    @computed_field  # type: ignore[prop-decorator]
    @property
    def pinned_task(self) -> int | None:
        return next((each.id for each in self.tasks if each.mode == "pinned"), None)


class Activities(TaskTree):
    display: Display
    resumed: str | None
    resumed_task: int | None
    sleeping: bool


class Card(BaseModel):
    id: int
    user: int
    package: str
    mode: str


class Recents(BaseModel):
    all_task_ids: list[int]
    home_task_ids: list[int]
    visible: list[Card]  # newest first


def parse_activities(text: str) -> Activities:
    """Parses the dump, which lists every task twice. Only the second tree has the bounds of each."""
    main_display = checked_output(text)[expect(r"^ *Display: mDisplayId=0\b", text, "main display").start() :]
    trees = [node for _, node in parse_tree(main_display).matches(TREE, deep=True)]
    if trees or text.lstrip().startswith("ACTIVITY MANAGER"):
        expect(rf"{TREE}[\s\S]*rootHomeTask=", main_display, "whole tree of tasks")
    resumed = re.search(rf"^ *m?ResumedActivity: {_ACTIVITY}", text, re.MULTILINE)
    return Activities(
        tasks=_tasks(trees[0] if trees else parse_tree(text)),
        display=parse_display(main_display),
        resumed=resumed[1] if resumed else None,
        resumed_task=int(resumed[2]) if resumed else None,
        sleeping=value_in(text, "isSleeping") == "true",
    )


def parse_containers(text: str) -> TaskTree:
    reject_if_truncated(re.match(r" *#\d+ Task=", last := unterminated_line(text)) and not bounds_in(last))
    return TaskTree(tasks=_tasks(parse_tree(text)))


def parse_recents(text: str) -> Recents:
    dump = parse_tree(text)
    records = [match for match, _ in dump.matches(r"\* Recent #\d+: Task\{\w+ #(\d+) .*?type=(\w+)", deep=True)]
    if not records:
        raise DeviceError("it lists no task, not even the launcher's, so it is cut short or in an unknown format.")
    cards = [_card(node) for _, node in dump.matches(r"\* RecentTaskInfo #", deep=True)]
    may_lack_cards = unterminated_line(text) and any(each[2] == "standard" for each in records)
    if ("Visible recent tasks" in text or may_lack_cards) and not cards:
        raise DeviceError("it is cut short before the first card.")
    return Recents(
        all_task_ids=[int(each[1]) for each in records],
        home_task_ids=[int(each[1]) for each in records if each[2] == "home"],
        visible=cards,
    )


def parse_launcher_state(text: str) -> str:
    """Returns `Normal` for the home screen or `Overview` for Recents. They are one activity, so windows can't tell."""
    return expect(r"^\s*mCurrentStableState: ?(\w+)", checked_output(text), "launcher state")[1]


def _card(node: Node) -> Card:
    activity = expect(r"^\{([\w.]+)/", node.required("realActivity"), "package in a card")
    return Card(
        id=int(node.required("id")),
        user=int(node.required("userId")),
        package=activity[1],
        mode=node.required("windowingMode"),
    )


def _tasks(tree: Node) -> list[TaskRecord]:
    tasks = [_task(int(match[1] or match[2]), node) for match, node in tree.matches(_TASK, deep=True)]
    if not tasks:
        raise DeviceError("it lists no task, so it is cut short or in an unknown format.")
    return tasks


def _task(task_id: int, node: Node) -> TaskRecord:
    components = list(_activities(node))
    lines = "\n".join([node.text, *(child.text for child in node.children if child.text.startswith("bounds="))])
    override = next((m for m, _ in node.matches(r"mBounds=Rect\((-?\d+), (-?\d+) - (-?\d+), (-?\d+)\)")), None)
    return TaskRecord(
        id=task_id,
        type=node.required("type"),
        mode=node.required("mode"),
        visible=value_in(node.text, "visible") != "false",
        bounds=bounds_in(lines) or (Bounds(*map(int, override.groups())) if override else None),
        package=components[-1].partition("/")[0] if components else None,
    )


def _activities(node: Node) -> Iterator[str]:
    """Yields the activities of a task and of its fragments."""
    for child in node.children:
        if activity := re.match(rf"(?:\*|#\d+) {_ACTIVITY}", child.text):
            yield activity[1]
        elif not re.match(_TASK, child.text):
            yield from _activities(child)
