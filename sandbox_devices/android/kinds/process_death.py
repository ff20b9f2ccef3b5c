from typing import ClassVar

from interruptions.occurrence import Occurrence
from pesterbox.user import User
from sandbox_devices.android.interrupting import AndroidKind
from sandbox_devices.android.phone import Phone
from sandbox_devices.interrupting import device_of


class ProcessDeath(AndroidKind, name="android-app-killed"):
    """Android kills an app that was left while it was being typed in. Nothing shows, but the app starts afresh."""

    label = "App killed in the background"
    looks: ClassVar[tuple[str, ...]] = ("system",)
    choices = ()
    good_outcomes = ("killed",)
    hint = "An app that you leave may lose what it has not saved."
    blocking = False
    can_come_late = False
    waits_for_its_moment = True

    def covers(self, phone: Phone) -> bool:
        return False

    def has_attention(self, interruption: Occurrence) -> bool:
        return True

    def applies(self, interruption: Occurrence) -> bool:
        return _left_while_typing(device_of(interruption)) is not None

    def on_arrival(self, phone: Phone, interruption: Occurrence) -> None:
        if package := _left_while_typing(phone):
            phone.force_stop(package)
        interruption.resolve("killed")

    def is_showing(self, user: User) -> bool:
        return False


def _left_while_typing(phone: Phone) -> str | None:
    for task in phone.state.tasks:
        stack = phone.session.stacks.get(task.id)
        if (
            stack
            and stack[-1].serial in phone.session.typed_in
            and not task.is_home
            and task not in phone.state.visible
        ):
            return task.package
    return None
