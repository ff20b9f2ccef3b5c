from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from enum import StrEnum
from typing import TypeVar

from pydantic import BaseModel, JsonValue, field_serializer

from device_bridge.android.groups import BACKGROUND, COARSE, FINE, IMAGES, SELECTED_MEDIA, Group

M = TypeVar("M", bound=BaseModel)


class Flag(StrEnum):
    USER_SET = "USER_SET"
    USER_FIXED = "USER_FIXED"
    ONE_TIME = "ONE_TIME"
    SYSTEM_FIXED = "SYSTEM_FIXED"
    GRANTED_BY_DEFAULT = "GRANTED_BY_DEFAULT"
    REVOKED_COMPAT = "REVOKED_COMPAT"
    SELECTED_LOCATION_ACCURACY = "SELECTED_LOCATION_ACCURACY"


class Op(StrEnum):
    """An app-op is a kind of access that is not a runtime permission."""

    OVERLAY = "SYSTEM_ALERT_WINDOW"
    INSTALL_PACKAGES = "REQUEST_INSTALL_PACKAGES"
    USAGE_STATS = "GET_USAGE_STATS"
    WRITE_SETTINGS = "WRITE_SETTINGS"
    ALL_FILES = "MANAGE_EXTERNAL_STORAGE"
    AUTO_REVOKE = "AUTO_REVOKE_PERMISSIONS_IF_UNUSED"


class Mode(StrEnum):
    ALLOW = "allow"
    IGNORE = "ignore"
    DENY = "deny"
    DEFAULT = "default"
    FOREGROUND = "foreground"


class Access(StrEnum):
    """An access level sums up a group's grants and flags."""

    ALLOWED = "allowed"  # for location, all the time
    WHILE_IN_USE = "allowed while in use"
    ONE_TIME = "allowed this time only"
    LIMITED = "limited access"
    ASK = "ask every time"
    DENIED = "denied"
    NEVER_ASKED = "never asked"


class Permission(BaseModel):
    granted: bool = False
    flags: set[Flag] = set()

    @field_serializer("flags")
    def _in_order(self, flags: set[Flag]) -> list[Flag]:
        return sorted(flags)


class Package(BaseModel):
    name: str
    label: str
    is_system: bool = False
    first_install_time: datetime
    runtime: dict[str, Permission] = {}
    """This holds every runtime permission that the manifest requests."""
    app_ops: dict[Op, Mode] = {}
    storage: dict[str, JsonValue] = {}
    """This is the app's private data, which Clear storage empties."""

    @property
    def groups(self) -> list[Group]:
        return [group for group in Group if self.foreground(group)]

    def foreground(self, group: Group) -> dict[str, Permission]:
        """Returns the group's requested permissions, apart from background location."""
        return {name: self.runtime[name] for name in group.permissions if name in self.runtime and name != BACKGROUND}

    def is_granted(self, permission: str) -> bool:
        return permission in self.runtime and self.runtime[permission].granted

    def holds(self, group: Group) -> bool:
        return any(permission.granted for permission in self.foreground(group).values())

    def has_flag(self, group: Group, flag: Flag) -> bool:
        return any(flag in permission.flags for permission in self.foreground(group).values())

    def access(self, group: Group) -> Access:
        if not self.holds(group):
            if self.has_flag(group, Flag.ONE_TIME):
                return Access.ASK
            return Access.DENIED if self.has_flag(group, Flag.USER_SET) else Access.NEVER_ASKED
        if group is Group.PHOTOS:
            is_partial = self.is_granted(SELECTED_MEDIA) and not self.is_granted(IMAGES)
            return Access.LIMITED if is_partial or self.has_flag(group, Flag.REVOKED_COMPAT) else Access.ALLOWED
        if all(Flag.ONE_TIME in each.flags for each in self.foreground(group).values() if each.granted):
            return Access.ONE_TIME
        if group.is_while_in_use and not (group is Group.LOCATION and self.is_granted(BACKGROUND)):
            return Access.WHILE_IN_USE
        return Access.ALLOWED

    @property
    def prefers_precise(self) -> bool:
        """Returns the "Use precise location" switch, which is on until a choice is stored."""
        coarse = self.runtime.get(COARSE, Permission())
        return FINE in self.runtime and Flag.SELECTED_LOCATION_ACCURACY not in coarse.flags

    def allows(self, op: Op) -> bool:
        """Tells whether the op is allowed. By default, auto-revoke is on and special access is off."""
        mode = self.app_ops.get(op, Mode.DEFAULT)
        return mode is Mode.ALLOW or (op is Op.AUTO_REVOKE and mode is Mode.DEFAULT)

    def read(self, kind: type[M]) -> M:
        """Returns a record of the app's private data, which has its defaults until it is written."""
        return kind.model_validate(self.storage.get(kind.__name__, {}))

    def write(self, record: BaseModel) -> None:
        self.storage[type(record).__name__] = record.model_dump(mode="json")

    @contextmanager
    def changing(self, kind: type[M]) -> Iterator[M]:
        """Yields a record, and writes it back after the block."""
        yield (record := self.read(kind))
        self.write(record)
