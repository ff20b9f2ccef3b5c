from collections.abc import Sequence
from typing import ClassVar

from sandbox_devices.desktop.interrupting import DesktopKind
from sandbox_devices.interrupting import Notice


class Notification(Notice, DesktopKind):
    """It stays in the top right corner, over whatever is there, until it is answered."""

    platform = "macos"
    hosts: ClassVar[Sequence[str]] = ("mac",)
    place = "notification"
    blocking = False
