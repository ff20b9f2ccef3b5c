from typing import ClassVar

from device_bridge.android.groups import Group
from device_bridge.android.packages import Access
from sandbox_devices.android.phone import Phone
from sandbox_devices.android.screen import Screen
from sandbox_devices.android.system.permission_dialog import request_permissions


def ask_up_front(phone: Phone) -> None:
    """Asks for everything in the app's manifest that the user has yet to answer, in a seeded order."""
    package = phone.package
    groups = phone.episode.seed.shuffled(f"android/{package.name}/prompts", package.groups)
    request_permissions(phone, *(group for group in groups if package.access(group) is Access.NEVER_ASKED))


class AskingScreen(Screen):
    """This screen asks for a feature's permission only when it is tapped: `{% tap "ask" "Camera" %}`."""

    refusal: ClassVar[str] = "{} permission is off. You can allow it in Settings."
    """This is the toast for a permission that is not given."""

    wanted: Group | None = None

    def ask(self, phone: Phone, group: str) -> None:
        self.wanted = Group(group)
        request_permissions(phone, self.wanted)

    def on_permissions(self, phone: Phone) -> None:
        if self.wanted and phone.use(self.wanted):
            self.on_allowed(phone)
        elif self.wanted:
            phone.toast(self.refusal.format(self.wanted))

    def on_allowed(self, phone: Phone) -> None:
        """Runs when the permission that was asked for is held."""
