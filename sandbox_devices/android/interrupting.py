from collections.abc import Sequence
from random import Random
from typing import ClassVar

from interruptions.occurrence import Occurrence
from interruptions.solving import can_dismiss
from pesterbox.user import User
from sandbox_devices.android.manifest import APPS, LAUNCHER
from sandbox_devices.android.phone import Phone
from sandbox_devices.interrupting import DeviceKind


class AndroidKind(DeviceKind):
    platform = "android"
    hosts: ClassVar[Sequence[str]] = ("phone", "tablet")
    site: str | None = "phone"


class AppKind(AndroidKind):
    """Interrupts one app. It is there only while that app is in front, and Home still works."""

    waits_for_its_moment = True

    package: str
    """If this is empty, it takes whichever app is in front when it falls due."""

    @classmethod
    def settings_when_added(cls, stream: Random) -> dict[str, object]:
        return super().settings_when_added(stream) | {"package": ""}

    @property
    def is_modal(self) -> bool:
        return False

    def covers(self, phone: Phone) -> bool:
        """Returns True over the app's own screens, and False over the system's, such as a permission dialog."""
        is_its_app = phone.task.package == self.package if self.package else phone.task.package != LAUNCHER
        return is_its_app and phone.screen.identifier().startswith(APPS) and not phone.session.shade

    def on_arrival(self, phone: Phone, interruption: Occurrence) -> None:
        if not self.package:
            interruption.configure(package=phone.task.package)

    def on_back(self, phone: Phone, interruption: Occurrence) -> None:
        """Acts on the Back button, which the app beneath does not get."""

    async def dismiss(self, user: User) -> None:
        """Presses Back where the way out is covered, as by a picture-in-picture window."""
        await (super().dismiss(user) if can_dismiss(self, user) else user.back())
