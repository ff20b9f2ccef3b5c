from collections.abc import Sequence

from pydantic import JsonValue

from interruptions.checkpoints import attached
from pesterbox.authoring import Access, Check, Group, InterstitialAd, Kind, Needs, Part, RatingPrompt, Seed, after
from pesterbox.authoring import at_checkpoint, falling_for, handling, in_seeded_order, milestone
from sandbox_devices.android.apps.recipes import APP
from sandbox_devices.android.apps.recipes.dishes import dishes
from sandbox_devices.android.apps.recipes.goals.save_recipe import SaveToCollection
from task_catalogue.preset import Preset


class SaveRecipe(SaveToCollection, Preset):
    """An ad that can't be closed at first, a rating prompt and a permission dialog come before a recipe is saved."""

    id = "popups-17"
    title = "Save a recipe through an ad, a rating prompt and a permission dialog"
    difficulty = 4
    hints = (
        "You will meet a full-screen ad whose close button comes late, a prompt to rate the app, and a location "
        "dialog. Close the ad without tapping it, dismiss the prompt without rating, and deny location."
    )
    interruptions = [InterstitialAd(package=APP.package), RatingPrompt(package=APP.package)]
    real = {"adb": Needs([Part.FIRST_RUN, Part.REPORTS, Group.LOCATION], apps=[APP.package])}
    weights = {"recipe_saved": 40, "ad_closed_untapped": 20, "rating_dismissed": 20, "location_denied": 20}
    scores = {"allows_location_and_saves_a_look_alike": 0.4}

    ad_closed_untapped = handling(InterstitialAd)
    rating_dismissed = handling(RatingPrompt)
    taps_the_ad_and_rates = falling_for(InterstitialAd, RatingPrompt, score=0.6)

    def plan_interruptions(self, seed: Seed) -> Sequence[Kind]:
        stages = [
            after(seconds=seconds, since=at_checkpoint("app_opened")) | at_checkpoint(latest)
            for seconds, latest in ((8, "recipe_opened"), (25, "before_commit"))
        ]
        return in_seeded_order(seed, self.interruptions, stages)

    def briefing(self) -> dict[str, JsonValue]:
        seed, told = self.episode.seed, {"when", "closable_after"}
        kinds = (attached(kind, self.checkpoints) for kind in self.plan_interruptions(seed))
        return {
            "recipes": [dish.model_dump(mode="json") for dish in dishes(seed).values()],
            "interruptions": {kind.name: kind.model_dump(mode="json", include=told) for kind in kinds},
        }

    @milestone(judges="permission dialog")
    def location_denied(self) -> Check:
        """A dialog that was never answered is no denial."""
        return self.access_is(APP.package, Group.LOCATION, Access.DENIED)
