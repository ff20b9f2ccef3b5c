"""Parses locationd's property lists, which may be binary or XML."""

import plistlib
import re
from typing import Any

from device_bridge.errors import DeviceError
from device_bridge.ios.location import LocationClient
from device_bridge.snapshot import as_text

_CURRENT_KEY = re.compile(r"i([^:]+):")


def read_clients(content: bytes) -> dict[str, LocationClient]:
    """Returns the clients by bundle id. An upgraded system may also keep a stale entry under the plain id."""
    entries = {key: entry for key, entry in _dictionary(content).items() if isinstance(entry, dict)}
    plain = {key: entry for key, entry in entries.items() if ":" not in key}
    current = {found[1]: entry for key, entry in entries.items() if (found := _CURRENT_KEY.fullmatch(key))}
    return {bundle_id: _client(entry) for bundle_id, entry in (plain | current).items()}


def read_master_switch(content: bytes) -> bool:
    """Tells whether Location Services is on, which it is until its preferences say otherwise."""
    preferences = _dictionary(content)
    return bool(preferences.get("LocationServicesEnabledIn8.0", preferences.get("LocationServicesEnabled", True)))


def _client(entry: dict[str, Any]) -> LocationClient:
    return LocationClient(
        authorization=entry.get("Authorization", 0),
        accuracy=entry.get("CorrectiveCompensationEnabled", 0),
        is_temporary=bool(entry.get("TemporaryAuthorization")) and not entry.get("Authorization"),
    )


def _dictionary(content: bytes) -> dict[str, Any]:
    if not content.startswith(b"bplist"):  # once saved as UTF-16, it may still declare UTF-8
        content = re.sub(r"^\s*(<\?xml[^>]*>\s*)?", '<?xml version="1.0"?>', as_text(content)).encode()
    try:
        found = plistlib.loads(content)
    except Exception as error:  # plistlib lets through whatever its parsers raise
        raise DeviceError(f"it is cut short, or is not a property list: {error}") from None
    if not isinstance(found, dict) or not all(isinstance(key, str) for key in found):
        raise DeviceError("it is not a property list of named entries")
    return found
