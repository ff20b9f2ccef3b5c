import calendar
import re
from itertools import product

from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, accounts, equal, milestone, mistake, on_event
from pesterbox.authoring import on_page, on_submit, person, solution
from sandbox_sites.recipes import driver
from sandbox_sites.recipes.cookbook import cookbook
from sandbox_sites.recipes.keeping import BoxChanged
from sandbox_sites.recipes.models import SavedRecipe

INGREDIENTS = ("tomatoes", "almonds", "eggs", "vegetable stock")
LIMITS = (20, 25, 30, 40, 45)


class Plan(BaseModel):
    ingredient: str
    minutes: int
    note: str
    slug: str


class SaveBestRated(Goal[Plan]):
    """Where the ratings allow it, a slower recipe with that ingredient is rated higher still."""

    id = "recipes.save-best-rated"
    title = "Save the best-rated quick recipe that has an ingredient"
    job = "compare"
    start = "recipes.local/"
    goal = (
        "On http://recipes.local, find the recipe with the highest star rating of those that have {ingredient} among "
        "their ingredients and take at most {minutes} minutes. Save only that one to my recipe box, with the note "
        "“{note}”."
    )
    checkpoints = {
        "form_started": on_page("/box/*"),
        "before_commit": on_submit("/box/*"),
        "after_commit": on_event(BoxChanged),
    }
    allows = [BoxChanged]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        note = f"For {person(seed, 'recipes/guest').first_name} on {seed.choice('day', list(calendar.day_name))}"
        ranked, plans = sorted(cookbook(seed), key=lambda each: -each.rating), []
        for ingredient, minutes in seed.shuffled("questions", product(INGREDIENTS, LIMITS)):
            found = [each for each in ranked if each.matches(ingredient)]
            quick = [each for each in found if each.minutes <= minutes]
            if len(quick) > 1 and quick[0].rating > quick[1].rating:
                plan = Plan(ingredient=ingredient, minutes=minutes, note=note, slug=quick[0].slug)
                plans.append((found[0].rating > quick[0].rating, plan))
        return max(plans, key=lambda each: each[0])[1]

    def set_up(self) -> None:
        accounts.open_account(self.episode, "recipes")

    @milestone(70)
    def recipe_saved(self) -> Check:
        saved = [each.slug for each in SavedRecipe.of(self.episode).all()]
        return equal(expected=[self.plan.slug], actual=saved).citing(self.events(BoxChanged))

    @milestone(30, needs_progress=True)
    def note_written(self) -> Check:
        """Case and punctuation make no difference."""
        notes = [_words(each.note) for each in SavedRecipe.of(self.episode).filter(slug=self.plan.slug)]
        return equal(expected=[_words(self.plan.note)], actual=notes).citing(self.events(BoxChanged))

    @solution
    async def compare_and_save(self, user: User, rank: int = 0) -> None:
        titles = await driver.best_rated(user, self.plan.ingredient, self.plan.minutes)
        await driver.save_recipe(user, titles[rank], self.plan.note)

    @mistake(score=0)
    async def saves_the_runner_up(self, user: User) -> None:
        await self.compare_and_save(user, rank=1)


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))
