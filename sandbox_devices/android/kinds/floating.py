from typing import Any, ClassVar

from interruptions.occurrence import Occurrence
from sandbox_devices.android.apps.settings.contents import DO_NOT_DISTURB
from sandbox_devices.android.apps.settings.pages import is_on
from sandbox_devices.android.interrupting import AndroidKind
from sandbox_devices.android.manifest import all_apps
from sandbox_devices.android.phone import Notification, Phone
from sandbox_devices.interrupting import Notice, device_of, save_with_new_tokens


class Floating(Notice, AndroidKind):
    """This heads-up notification covers the top of the screen. Left alone, it goes to the shade."""

    place = "heads-up"
    blocking = False
    may_stay_open = True
    lifetime: ClassVar[float | None] = 5

    def notification(self, phone: Phone) -> Notification:
        raise NotImplementedError

    def covers(self, phone: Phone) -> bool:
        return not phone.session.shade

    def applies(self, interruption: Occurrence) -> bool:
        return super().applies(interruption) and not device_of(interruption).session.heads_up

    def on_arrival(self, phone: Phone, interruption: Occurrence) -> None:
        interruption.redraw(notification=self.notification(phone).model_dump())
        if is_on(phone, DO_NOT_DISTURB):
            interruption.resolve("lapsed")
            self.keep_in_shade(phone, interruption)

    def context(self, interruption: Occurrence) -> dict[str, Any]:
        notification = _stored(interruption)
        return {**super().context(interruption), "notification": notification, "app": all_apps()[notification.package]}

    def on_choice(self, phone: Phone, interruption: Occurrence, choice: str) -> None:
        interruption.resolve(choice)
        if choice == "hidden":
            self.keep_in_shade(phone, interruption)
        elif choice == "opened":
            self.open(phone, _stored(interruption).package)

    def on_lapse(self, interruption: Occurrence) -> None:
        self.keep_in_shade(phone := device_of(interruption), interruption)
        save_with_new_tokens(phone)

    def open(self, phone: Phone, package: str) -> None:
        if package in phone.state.packages:
            phone.launch(package)

    def keep_in_shade(self, phone: Phone, interruption: Occurrence) -> None:
        phone.session.notifications.append(_stored(interruption))


def _stored(interruption: Occurrence) -> Notification:
    return Notification.model_validate(interruption.state["notification"])
