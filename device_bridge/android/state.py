from datetime import datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict

from device_bridge.android.groups import Group
from device_bridge.android.packages import Package
from device_bridge.android.windows import AppPair, AppTask, Windows

SHARED_STORAGE = "/storage/emulated/0"


class MediaSession(BaseModel):
    """A player reports this to the system. As in `dumpsys media_session`, the position is not live."""

    title: str
    state: Literal["playing", "paused"] = "playing"
    position: float = 0  # in seconds, at the time `updated`
    updated: float = 0
    duration: float | None = None

    def position_at(self, time: float) -> float:
        position = self.position + (time - self.updated) * (self.state == "playing")
        return position if self.duration is None else min(position, self.duration)


class MediaItem(BaseModel):
    id: int
    name: str
    album: str
    taken: datetime


class Contact(BaseModel):
    name: str
    phone: str = ""
    email: str = ""
    address: str = ""


class OpAccess(BaseModel):
    """An access is one use of a permission, as the Privacy dashboard lists it."""

    package: str
    group: Group
    at: datetime
    seconds: int = 0


class AndroidState(Windows):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    display: tuple[int, int]
    packages: dict[str, Package]
    admins: list[str] = []  # the packages that are active device admins
    app_pairs: list[AppPair] = []
    media_sessions: dict[str, MediaSession] = {}  # by package
    files: dict[str, bytes] = {}  # shared storage, by full path
    media: list[MediaItem] = []
    media_grants: dict[str, list[int]] = {}
    """Each package with limited access may see only these pictures."""
    contacts: list[Contact] = []
    accesses: list[OpAccess] = []
    read_at: datetime | None = None
    """This is a real device's own time. A simulated one keeps the episode's."""

    def task_of(self, package: str) -> AppTask | None:
        return next((task for task in self.tasks if task.package == package), None)

    def by_label(self) -> list[Package]:
        return sorted(self.packages.values(), key=lambda package: package.label.casefold())

    def holders(self, group: Group) -> list[Package]:
        return [package for package in self.by_label() if package.holds(group)]

    def permission_changes(self, earlier: "AndroidState") -> list[tuple[Package, Group]]:
        """Returns each earlier package and group whose grants differ now. Uninstalling changes all of a package's."""
        return [
            (package, group)
            for package in earlier.by_label()
            if package != self.packages.get(package.name)
            for group in package.groups
            if _grants(package, group) != _grants(self.packages.get(package.name), group)
        ]


def _grants(package: Package | None, group: Group) -> object:
    """Returns a value to compare. Denied equals never asked, so switching something on and off changes nothing."""
    if package is None:
        return None
    access = package.access(group)
    return access.replace("never asked", "denied"), [package.is_granted(name) for name in group.permissions]
