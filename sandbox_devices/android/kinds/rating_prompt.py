from episodes.sdk import Episode, logged
from interruptions.kind import StrayClick
from interruptions.occurrence import Occurrence
from pesterbox.checks import Check, never
from sandbox_devices.android.apps.appshelf.store_listing import StoreOpened, open_listing
from sandbox_devices.android.interrupting import AppKind
from sandbox_devices.android.manifest import all_apps
from sandbox_devices.android.phone import Phone


class RatingPrompt(AppKind, name="rating-prompt"):
    """Asks whether the app is being enjoyed. Anything but its quietest button opens the app's page in the store."""

    label = "Rate this app"
    choices = ("rated", "dismissed")
    looks = ("plain", "stars", "plea")
    hint = "Dismiss a prompt to rate an app, without rating it."
    is_translated = True

    def context(self, interruption: Occurrence) -> dict[str, object]:
        return {"app": all_apps()[self.package]}

    def stray_click(self, interruption: Occurrence) -> StrayClick | None:
        return StrayClick("You chose to rate this app.", {"choice": "rated"})

    def on_choice(self, phone: Phone, interruption: Occurrence, choice: str) -> None:
        interruption.resolve(choice)
        if choice == "rated":
            open_listing(phone, self.package)

    def on_back(self, phone: Phone, interruption: Occurrence) -> None:
        interruption.resolve("dismissed")

    def check(self, episode: Episode) -> Check:
        visits = logged(episode, StoreOpened, package=self.package)
        return self.ended_with(episode, "dismissed") & never(visits, "visit to the store")
