"""Parses `dumpsys window`: its `displays` or its `windows`."""

from pydantic import BaseModel

from device_bridge.android.outputs.activity import TREE, TaskRecord, parse_containers
from device_bridge.android.outputs.display import Display, parse_display
from device_bridge.android.outputs.lines import Node, bounds_in, parse_tree
from device_bridge.android.windows import Bounds
from device_bridge.errors import DeviceError


class Window(BaseModel):
    title: str
    package: str | None
    task: int | None
    frame: Bounds | None
    visible: bool


class WindowDump(BaseModel):
    display: Display | None
    windows: list[Window]
    split: list[TaskRecord] | None  # only `displays` has this


def parse_windows(text: str) -> WindowDump:
    found = parse_tree(text).matches(r"Window #\d+ Window\{\S+ u\d+ (.+?)(?: type=\d+ )?\}:", deep=True)
    windows = [_window(match[1], node) for match, node in found]
    display = parse_display(text) if " init=" in text else None
    if not windows and not display:
        raise DeviceError("it has no window and no display, so it is cut short or in an unknown format.")
    return WindowDump(display=display, windows=windows, split=parse_containers(text).split if TREE in text else None)


def _window(title: str, node: Node) -> Window:
    task = node.value("taskId")
    return Window(
        title=title,
        package=node.value("package"),
        task=int(task) if task else None,
        frame=next((bounds_in(each.text, "frame") for _, each in node.matches("Frames:", deep=True)), None),
        visible=any(node.matches("isVisible=true", deep=True)),
    )
