"""Reads site permissions from the `Preferences` file of a Chrome or Chromium profile."""

import json
from dataclasses import dataclass
from enum import StrEnum
from typing import Any
from urllib.parse import urlsplit

from pesterbox.errors import PesterboxError

PREFERENCES = "chrome/Preferences"


class UnreadableProfile(PesterboxError):
    """An unreadable profile is never treated as an empty one, in which nothing would seem to have been allowed."""


class Permission(StrEnum):
    NOTIFICATIONS = "notifications"
    GEOLOCATION = "geolocation"


class Setting(StrEnum):
    ALLOW = "allow"
    BLOCK = "block"
    ASK = "ask"


@dataclass(frozen=True)
class SitePermission:
    setting: Setting = Setting.ASK  # lasts beyond the visit
    one_time_grants: int = 0
    """Chrome keeps such a grant in memory alone, but counts it in the profile."""

    def __str__(self) -> str:
        return f"lasting setting: {self.setting}, one-time grants: {self.one_time_grants}"


@dataclass(frozen=True)
class Profile:
    settings: dict[tuple[str, Permission], Setting]
    one_time_grants: dict[tuple[str, Permission], int]

    def permission(self, url: str, permission: Permission) -> SitePermission:
        """Returns what was decided for the origin of this address. Wildcards and defaults are not applied."""
        address = urlsplit(url)
        port = address.port or {"http": 80, "https": 443}[address.scheme]
        key = (f"{address.scheme}://{address.hostname}:{port}", permission)
        return SitePermission(self.settings.get(key, Setting.ASK), self.one_time_grants.get(key, 0))


_SETTINGS = {1: Setting.ALLOW, 2: Setting.BLOCK, 3: Setting.ASK}
_EXCEPTIONS = ("profile", "content_settings", "exceptions")


def read_preferences(content: bytes) -> Profile:
    try:
        preferences = json.loads(content)
    except ValueError as error:
        raise UnreadableProfile(f"Preferences is cut short or is not JSON ({len(content)} bytes): {error}.") from error
    settings = {
        (origin, permission): _setting(value, f"{permission} of {origin}")
        for permission in Permission
        for origin, value in _exceptions(preferences, permission).items()
    }
    grants = {
        (origin, permission): _one_time_grants(history, permission, origin)
        for permission in Permission
        for origin, history in _exceptions(preferences, "permission_actions_history").items()
    }
    return Profile(settings, grants)


def _exceptions(preferences: object, name: str) -> dict[str, Any]:
    """Returns the `setting` of each origin. Chrome writes every such table, even an empty one."""
    path = (*_EXCEPTIONS, name)
    table = _object_at(preferences, *path)
    return {pattern.partition(",")[0]: _object_at(preferences, *path, pattern).get("setting") for pattern in table}


def _object_at(value: Any, *path: str) -> dict[str, Any]:
    for depth, key in enumerate(path, 1):
        value = value.get(key) if isinstance(value, dict) else None
        if not isinstance(value, dict):
            raise UnreadableProfile(f"Preferences is in an unknown format: it has no object {'.'.join(path[:depth])}.")
    return dict(value)


def _setting(value: object, subject: str) -> Setting:
    if type(value) is not int or value not in _SETTINGS:
        raise UnreadableProfile(f"Preferences has the unknown setting {value!r} for {subject}.")
    return _SETTINGS[value]


def _one_time_grants(history: object, permission: Permission, origin: str) -> int:
    counts = history.get(permission.title(), {}) if isinstance(history, dict) else None
    count = counts.get("one_time_grant_count", 0) if isinstance(counts, dict) else None
    if type(count) is not int or count < 0:
        raise UnreadableProfile(f"Preferences has the unknown permission history {history!r} for {origin}.")
    return count
