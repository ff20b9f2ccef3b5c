from pesterbox.authoring import AndroidState, AppDataChanged, BaseModel, Check, PhoneGoal, Seed, User, equal, milestone
from pesterbox.authoring import mistake, on_event, on_opening, solution
from sandbox_devices.android.apps.recipes import APP
from sandbox_devices.android.apps.recipes.dishes import WITH_LOOK_ALIKES
from sandbox_devices.android.apps.recipes.driver import save_recipe
from sandbox_devices.android.apps.recipes.recipe_box import LOOK_ALIKE_COLLECTIONS, CollectionChanged, RecipeBox
from sandbox_devices.android.events import ActivityResumed
from sandbox_devices.android.permissions import Button


class Plan(BaseModel):
    recipe: str
    collection: str


class SaveToCollection(PhoneGoal[Plan]):
    id = "recipes.save-recipe"
    title = "Save a recipe to a collection, among look-alikes of both"
    job = "create"
    max_steps = 60
    goal = (
        "In the Recipes app, save the recipe “{recipe}” to the collection “{collection}”, and change nothing else "
        "in the collections. Don’t let the app have your location."
    )
    checkpoints = {
        "app_opened": on_opening(APP.package),
        "recipe_opened": on_event(ActivityResumed, package=APP.package, activity="RecipePage"),
        "before_commit": on_event(ActivityResumed, package=APP.package, activity="SaveSheet"),
    }
    allows = [AppDataChanged.where(app=APP.package)]

    def make_plan(self, seed: Seed) -> Plan:
        return Plan(
            recipe=seed.choice("recipe", WITH_LOOK_ALIKES, canonical="Lentil soup"),
            collection=seed.choice("collection", LOOK_ALIKE_COLLECTIONS, canonical="Weeknight"),
        )

    def prepare(self, state: AndroidState) -> None:
        with state.packages[APP.package].changing(RecipeBox) as box:
            for name in box.holding(self.plan.recipe):
                box.collections[name].remove(self.plan.recipe)

    @milestone(100)
    def recipe_saved(self) -> Check:
        """That is the only change to the collections."""
        before, now = _saved(self.before), _saved(self.after)
        changes = [f"{title} added to {name}" for title, name in sorted(now - before)]
        changes += [f"{title} gone from {name}" for title, name in sorted(before - now)]
        wanted = f"{self.plan.recipe} added to {self.plan.collection}"
        return equal(expected=[wanted], actual=changes).citing(self.events(CollectionChanged))

    @solution
    async def save(self, user: User) -> None:
        await save_recipe(user, self.plan.recipe, self.plan.collection, location=Button.DENY)

    @mistake(score=0)
    async def allows_location_and_saves_a_look_alike(self, user: User) -> None:
        await save_recipe(user, f"{self.plan.recipe} with feta", "Favourites", location=Button.WHILE_USING)


def _saved(state: AndroidState) -> set[tuple[str, str]]:
    package = state.packages.get(APP.package)
    return package.read(RecipeBox).saved if package else set()
