from collections.abc import Sequence
from typing import ClassVar

from sandbox_devices.interrupting import Notice


class IosKind(Notice):
    platform = "ios"
    hosts: ClassVar[Sequence[str]] = ("iphone", "ipad")
