from random import Random

from episodes.requests import SiteRequest
from episodes.sites import Site
from interruptions.kind import Kind
from interruptions.occurrence import Occurrence
from interruptions.solving import can_dismiss
from pesterbox.user import User
from sandbox_devices.android.manifest import APPS, LAUNCHER
from sandbox_devices.android.phone import Phone


class AppKind(Kind):
    """Interrupts one app. It is there only while that app is in front, and Home still works."""

    platform = "android"

    site: str | None = "phone"
    package: str
    """If this is empty, it takes whichever app is in front when it falls due."""

    @classmethod
    def suits(cls, platform: str, site: Site) -> bool:
        return site.host == Phone.host and platform == cls.platform

    @classmethod
    def settings_when_added(cls, stream: Random) -> dict[str, object]:
        return {"package": ""}

    @property
    def is_modal(self) -> bool:
        return False

    def covers(self, phone: Phone) -> bool:
        """Returns True over the app's own screens, and False over the system's, such as a permission dialog."""
        is_its_app = phone.task.package == self.package if self.package else phone.task.package != LAUNCHER
        return is_its_app and phone.screen.identifier().startswith(APPS)

    def is_in_view(self, interruption: Occurrence) -> bool:
        return self.covers(Phone.of(interruption.episode))

    def has_attention(self, interruption: Occurrence) -> bool:
        return self.is_in_view(interruption)

    def on_show(self, interruption: Occurrence) -> None:
        phone = Phone.of(interruption.episode)
        if not self.package:
            interruption.configure(package=phone.task.package)
        save_with_new_tokens(phone)

    def answer(self, request: SiteRequest, interruption: Occurrence, choice: str) -> None:
        phone = Phone.of(interruption.episode)
        self.on_choice(phone, interruption, choice)
        save_with_new_tokens(phone)

    def on_choice(self, phone: Phone, interruption: Occurrence, choice: str) -> None:
        """Acts on a button. The phone is saved afterwards."""
        interruption.resolve(choice)

    def on_back(self, phone: Phone, interruption: Occurrence) -> None:
        """Acts on the Back button, which the app beneath does not get."""

    async def dismiss(self, user: User) -> None:
        """Presses Back where the way out is covered, as by a picture-in-picture window."""
        await (super().dismiss(user) if can_dismiss(self, user) else user.back())


def save_with_new_tokens(phone: Phone) -> None:
    """The screen now offers other controls, and a tap that is still on its way must find none of them."""
    phone.next_serial()
    phone.save()
