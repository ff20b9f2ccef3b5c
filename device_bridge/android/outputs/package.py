"""Parses `dumpsys package`, of one package or of all."""

import re

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

from device_bridge.android.groups import COARSE, FINE, Group
from device_bridge.android.outputs.lines import Node, line_of, parse_tree, reject_if_truncated, unterminated_line
from device_bridge.errors import DeviceError

PREFIX = "android.permission."
_GRANT = r"(\S+): granted=(true|false)(?:, flags=\[ ?([\w|]*) ?\])?"
_ON_EVERY_VERSION = {"CAMERA", "RECORD_AUDIO", "READ_CONTACTS", "READ_CALENDAR", "READ_SMS", FINE, COARSE}


class _Record(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True)


class Grant(_Record):
    granted: bool
    flags: list[str]


class Installation(_Record):
    installed: bool
    ce_data_inode: int
    first_install_time: str
    runtime: dict[str, Grant]


class PackageRecord(_Record):
    app_id: int
    target_sdk: int
    version_name: str
    is_system: bool
    shared_user: str | None
    users: dict[int, Installation]


class PackageDump(_Record):
    packages: dict[str, PackageRecord]
    admin_receivers: list[str]


def parse_packages(text: str) -> PackageDump:
    dump = parse_tree(text)
    records = _named(dump, "Packages:", "Package")
    if not records:
        raise DeviceError("it has no record under `Packages:`, so it is cut short or in an unknown format.")
    shared = _named(dump, "Shared users:", "SharedUser")
    packages = {name: _package(node, shared) for name, node in records.items()}
    # a runtime permission's flags follow
    reject_if_truncated(re.fullmatch(r" {8}\S+: granted=\w+", unterminated_line(text)))
    if dump.children[-1].text == "Packages:":
        _require_last_complete(*list(records.items())[-1], packages)
    receivers = dump.matches(r"android\.app\.action\.DEVICE_ADMIN_ENABLED:", deep=True)
    admins = [match[1] for _, node in receivers for match, _ in node.matches(r"\w+ (\S+/\S+)")]
    return PackageDump(packages=packages, admin_receivers=admins)


def _named(dump: Node, section: str, kind: str) -> dict[str, Node]:
    nodes = (node for each in dump.children if each.text == section for node in each.children)
    return {line_of(rf"{kind} \[(\S+)\] \(\w+\):", node.text, f"a {kind} record")[1]: node for node in nodes}


def _package(record: Node, shared: dict[str, Node]) -> PackageRecord:
    sharing = next((match[1] for match, _ in record.matches(r"sharedUser=\S+ (\S+)/\d+")), None)
    grants = _users(shared[sharing]) if sharing in shared else {}
    users = {
        user: Installation.model_validate(
            {
                "installed": node.required("installed"),
                "ce_data_inode": node.required("ceDataInode"),
                "first_install_time": _first_install_time(node, record),
                "runtime": _runtime(grants.get(user, node)),
            }
        )
        for user, node in _users(record).items()
    }
    if not users:
        raise DeviceError(f"{record.text!r} has no user, so it is cut short.")
    return PackageRecord(
        app_id=int(record.value("appId") or record.required("userId")),
        target_sdk=int(record.value("targetSdk") or 0),
        version_name=record.value("versionName") or "",
        is_system=any(record.matches(r"(pkgF|f)lags=\[.* SYSTEM ")),
        shared_user=sharing,
        users=users,
    )


def _users(record: Node) -> dict[int, Node]:
    """Returns each user's lines. Android 12 does not indent overlay paths, so later lines seem to belong to those."""
    users: dict[int, Node] = {}
    user = Node("")
    for node in record.children:
        if match := re.match(r"User (\d+):", node.text):
            user = users[int(match[1])] = Node(node.text)
        user.children += node.children
    return users


def _first_install_time(*places: Node) -> str:
    """Returns the install time, which is the user's from Android 13 on, and the package's before."""
    for place in places:
        for match, _ in place.matches(r"firstInstallTime=(.+)"):
            return match[1]
    raise DeviceError(f"{places[-1].text!r} has no firstInstallTime, so it is cut short.")


def _runtime(user: Node) -> dict[str, Grant]:
    rows = (line_of(_GRANT, line, "a runtime permission") for line in user.lines_under("runtime permissions:"))
    return {row[1]: Grant(granted=row[2] == "true", flags=re.findall(r"\w+", row[3] or "")) for row in rows}


def _require_last_complete(name: str, record: Node, packages: dict[str, PackageRecord]) -> None:
    """Raises if the last record is truncated. Nothing follows it, so only its requested permissions can show that."""
    requested = {line.partition(":")[0].removeprefix(PREFIX) for line in record.lines_under("requested permissions:")}
    requested &= {permission for group in Group for permission in group.permissions}
    installed = [each for each in packages[name].users.values() if each.installed]
    listed = {permission.removeprefix(PREFIX) for each in installed for permission in each.runtime}
    if not listed and not record.lines_under("requested permissions:"):  # a dump of all packages leaves them out
        raise DeviceError(f"it is cut short: it ends before any permission of {name}.")
    if lost := (requested & _ON_EVERY_VERSION if listed else requested) - listed:
        raise DeviceError(f"it is cut short: {name} requests {', '.join(sorted(lost))}, which has no row.")
