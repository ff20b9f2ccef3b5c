"""Parses `appops get` and `dumpsys appops`."""

import re
from collections.abc import Iterator

from pydantic import BaseModel, computed_field

from device_bridge.android.outputs.lines import (
    Node,
    checked_output,
    expect,
    line_of,
    parse_tree,
    reject_if_truncated,
    unterminated_line,
)
from device_bridge.android.packages import Mode
from device_bridge.errors import DeviceError

FIRST_APP_ID = 10_000
PER_USER = 100_000
_DISCRETE_ACCESS = r"Access \[\S+\] at ([\d-]+ [\d:.]+)(?: for (\d+) milliseconds)?(?: +attribution .*)?"


class Modes(BaseModel):
    uid_modes: dict[str, Mode] = {}
    package_modes: dict[str, Mode] = {}
    last_used: dict[str, str] = {}

    @computed_field  # type: ignore[prop-decorator]
    @property
    def effective(self) -> dict[str, Mode]:
        return self.package_modes | self.uid_modes


class PackageOps(BaseModel):
    modes: dict[str, Mode]
    accesses: dict[str, list[str]]
    """The times are local to the device, and listed by op. `--include-discrete` adds earlier ones."""


class UidOps(BaseModel):
    modes: dict[str, Mode]
    packages: dict[str, PackageOps]


class AppOpsDump(BaseModel):
    uids: dict[int, UidOps]

    def of(self, uid: int, package: str) -> Modes:
        ops = self.uids.get(uid, UidOps(modes={}, packages={}))
        return Modes(uid_modes=ops.modes, package_modes=ops.packages[package].modes if package in ops.packages else {})


class DiscreteAccess(BaseModel):
    uid: int
    package: str
    op: str
    time: str  # the device's local time, to the minute
    milliseconds: int


def parse_modes(text: str) -> Modes:
    """Parses `appops get`. Only the first uid mode is marked, and the package's begin at an op repeated or used."""
    last = unterminated_line(text)
    reject_if_truncated(";" in last and not last.endswith(("ago", "ms", "duration=0", "(running)")))
    modes, is_uid = Modes(), False
    for line in filter(None, map(str.strip, checked_output(text).split("\n"))):
        if re.fullmatch(r"No operations\.|Default mode: \w+", line):
            continue
        mark, op, mode, use = line_of(r"(Uid mode: )?([\w()]+): (\w+)([; ].*)?", line, "an op and its mode").groups()
        is_uid = bool(mark) or (is_uid and not use and op not in modes.uid_modes)
        (modes.uid_modes if is_uid else modes.package_modes)[op] = Mode(mode)
        if used := re.search(r"\btime=(\S+)", use or ""):
            modes.last_used[op] = used[1]
    return modes


def parse_appops(text: str) -> AppOpsDump:
    dump = parse_tree(text)
    expect(r"^Current AppOps Service state:", text, "heading")
    uids = {_uid(match[1]): _uid_ops(node) for match, node in dump.matches(r"Uid (\S+):$", deep=True)}
    if not uids:
        raise DeviceError("it lists no uid, so it is cut short.")
    return AppOpsDump(uids=uids)


def parse_discrete(text: str) -> list[DiscreteAccess]:
    """Parses the history that `--include-discrete` adds, which is what the Privacy dashboard shows."""
    dump = parse_tree(text)
    expect(r"^Discrete accesses:", text, "list of discrete accesses")
    uids = (uid for _, part in dump.matches("Discrete accesses:") for uid in part.children)
    return [access for uid in uids if not uid.text.startswith("Largest chain id") for access in _discrete(uid)]


def _discrete(uid: Node) -> Iterator[DiscreteAccess]:
    number = _uid(line_of(r"Uid: (\w+)", uid.text, "a uid")[1])
    for package in uid.children:
        name = line_of(r"Package: (\S+)", package.text, "a package")[1]
        for op in package.children:
            for line in (each.text for each in op.walk() if not each.text.startswith("Attribution:")):
                time, length = line_of(_DISCRETE_ACCESS, line, "an access").groups()
                yield DiscreteAccess(uid=number, package=name, op=op.text, time=time, milliseconds=int(length or 0))


def _uid(name: str) -> int:
    if name.isdecimal():
        return int(name)
    user, kind, number = line_of(r"u(\d+)(a|s|i|ai)(\d+)", name, "a uid").groups()
    return int(user) * PER_USER + {"s": 0, "a": FIRST_APP_ID, "ai": 90_000, "i": 99_000}[kind] + int(number)


def _uid_ops(uid: Node) -> UidOps:
    return UidOps(
        modes={match[1]: Mode(match[2]) for match, _ in uid.matches(r"(\w+): mode=(\w+)", deep=True)},
        packages={match[1]: _package_ops(node) for match, node in uid.matches(r"Package (\S+):$")},
    )


def _package_ops(package: Node) -> PackageOps:
    ops = list(package.matches(r"(\w+) \((\w+)[^)]*\):"))
    access = r"Access:? \[\S+\] (?:at )?([\d-]+ [\d:.]+)"
    return PackageOps(
        modes={op[1]: Mode(op[2]) for op, _ in ops},
        accesses={op[1]: [match[1] for match, _ in node.matches(access, deep=True)] for op, node in ops},
    )
