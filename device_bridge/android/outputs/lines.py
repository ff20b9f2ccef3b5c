"""Parses indented dumps, and detects truncated ones."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from device_bridge.android.windows import Bounds
from device_bridge.errors import DeviceError

BOUNDS = r"\[(-?\d+),(-?\d+)\]\[(-?\d+),(-?\d+)\]"
_FAILURE = re.compile(
    r"^(\*\*\* SERVICE .* DUMP TIMEOUT.*|Can't find service: .*|Permission Denial: .*|Unable to find package: .*"
    r"|(adb|error): .*|Error( while accessing provider)?:.*|Exception occurred while .*)$",
    re.MULTILINE,
)


@dataclass
class Node:
    """A node is a line, with the lines that are indented under it."""

    text: str
    children: list["Node"] = field(default_factory=list)

    def walk(self) -> Iterator["Node"]:
        for child in self.children:
            yield child
            yield from child.walk()

    def matches(self, pattern: str, *, deep: bool = False) -> Iterator[tuple[re.Match[str], "Node"]]:
        nodes = self.walk() if deep else self.children
        return ((match, node) for node in nodes if (match := re.match(pattern, node.text)))

    def lines_under(self, heading: str) -> list[str]:
        return [line.text for node in self.children if node.text == heading for line in node.children]

    def value(self, key: str) -> str | None:
        """Returns the value of `key=value`, from the node's own line or a child's."""
        return value_in("\n".join(each.text for each in (self, *self.children)), key)

    def required(self, key: str) -> str:
        if not (value := self.value(key)):
            raise DeviceError(f"{self.text[:80]!r} has no {key}, so it is cut short or in an unknown format.")
        return value


def checked_output(text: str) -> str:
    if not text.strip():
        raise DeviceError("it is empty.")
    if failure := _FAILURE.search(text):
        raise DeviceError(f"the command failed: {failure[0]}")
    return text


def unterminated_line(text: str) -> str:
    """Returns the last line if it has no line end, and so may be truncated. Editors and shells often drop that end."""
    return text.rpartition("\n")[2].rstrip()


def reject_if_truncated(is_cut: object) -> None:
    if is_cut:
        raise DeviceError("it is cut short in the middle of a line.")


def is_unfinished(line: str) -> bool:
    return line.endswith(("=", ",")) or any(line.count(start) > line.count(end) for start, end in ("()", "[]", "{}"))


def _only_begins_other_lines(line: str, text: str) -> bool:
    """Tells whether the line is only a prefix of others. A dump repeats its lines for each record, with new numbers."""
    last, *others = (re.sub(r"\d+", "0", each.rstrip()) for each in (line, *text.split("\n")[:-1]))
    return last not in others and any(each.startswith(last) for each in others)


def parse_tree(text: str) -> Node:
    if last := unterminated_line(checked_output(text)):
        reject_if_truncated(is_unfinished(last) or _only_begins_other_lines(last, text))
    path = [(-1, Node(""))]
    for line in text.split("\n"):
        if content := line.strip():
            depth = len(line) - len(line.lstrip())
            while path[-1][0] >= depth:
                path.pop()
            path[-1][1].children.append(node := Node(content))
            path.append((depth, node))
    return path[0][1]


def value_in(text: str, key: str) -> str | None:
    match = re.search(rf"(?<![\w-]){key}=(\S*)", text)
    return match[1] if match else None


def expect(pattern: str, text: str, what: str) -> re.Match[str]:
    if not (match := re.search(pattern, text, re.MULTILINE)):
        raise DeviceError(f"it has no {what}, so it is cut short or in an unknown format.")
    return match


def line_of(pattern: str, line: str, what: str) -> re.Match[str]:
    if not (match := re.fullmatch(pattern, line)):
        raise DeviceError(f"{line[:120]!r} is not {what}.")
    return match


def bounds_in(text: str, key: str = "bounds") -> Bounds | None:
    match = re.search(rf"(?<![\w-]){key}={BOUNDS}", text)
    return Bounds(*map(int, match.groups())) if match else None
