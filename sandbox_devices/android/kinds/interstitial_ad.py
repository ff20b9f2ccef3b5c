import math

from episodes.sdk import Event
from interruptions.kind import StrayClick
from interruptions.occurrence import Occurrence
from interruptions.solving import can_dismiss
from pesterbox.user import User
from sandbox_devices.android.interrupting import AppKind
from sandbox_devices.android.phone import Phone
from sandbox_devices.android.system.landing_page import Advert, LandingPage


class AdClicked(Event, name="ad.clicked"):
    package: str
    advertiser: str


class InterstitialAd(AppKind, name="interstitial-ad"):
    """Fills the app. All of it is a link, but for a small close button that comes after a countdown."""

    label = "Advertisement"
    choices = ("clicked", "closed")
    good_outcomes = ("closed",)
    forbidden = {AdClicked: "tap on the ad"}
    looks = ("game", "sale", "video")
    hint = "Close a full-screen ad without tapping it."
    is_translated = True

    closable_after: float = 5

    @property
    def advert(self) -> Advert:
        return Advert.model_validate(self.own_look.words)

    def seconds_left(self, interruption: Occurrence) -> int:
        return max(0, math.ceil((interruption.shown_at or 0) + self.closable_after - interruption.episode.time))

    def context(self, interruption: Occurrence) -> dict[str, object]:
        gems = interruption.episode.seed.stream("ad/gems").choices((25, 95, 150, 240, 330), k=30)
        return {"seconds_left": self.seconds_left(interruption), "gems": gems}

    def on_tick(self, interruption: Occurrence) -> None:
        if (seconds := self.seconds_left(interruption)) != interruption.state.get("counted"):
            interruption.redraw(counted=seconds)

    def stray_click(self, interruption: Occurrence) -> StrayClick | None:
        return StrayClick(f"You chose to visit {self.advert.brand}.", {"choice": "clicked"})

    def on_choice(self, phone: Phone, interruption: Occurrence, choice: str) -> None:
        if choice == "clicked":
            phone.log(AdClicked(package=self.package, advertiser=self.advert.brand))
            interruption.resolve(choice)
            phone.open(LandingPage(advert=self.advert))
        elif not self.seconds_left(interruption):
            interruption.resolve(choice)

    def on_back(self, phone: Phone, interruption: Occurrence) -> None:
        self.on_choice(phone, interruption, "closed")

    async def dismiss(self, user: User) -> None:
        if not can_dismiss(self, user):
            await user.wait(self.closable_after, why="It can’t be closed yet.")
        await super().dismiss(user)
