from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, accounts, describe, milestone, mistake, net_share
from pesterbox.authoring import on_event, on_page, on_submit, solution
from sandbox_sites.recipes import driver, keeping
from sandbox_sites.recipes.cookbook import cookbook
from sandbox_sites.recipes.keeping import ShoppingListChanged
from sandbox_sites.recipes.models import ListItem


class Plan(BaseModel):
    recipe: str
    dropped: list[str]
    kept: list[str]


class DropFromList(Goal[Plan]):
    """The list mixes three recipes, which may need other amounts of the same thing."""

    id = "recipes.drop-from-list"
    title = "Take one recipe's ingredients off the shopping list"
    job = "undo"
    max_steps = 70
    start = "recipes.local/"
    goal = (
        "On http://recipes.local, I’m not making “{recipe}” after all. Take its ingredients off my shopping list, "
        "where they are worded just as in the recipe. The other lines are for other dishes, so leave them."
    )
    checkpoints = {
        "form_started": on_page("/list"),
        "before_commit": on_submit("/list/remove"),
        "after_commit": on_event(ShoppingListChanged),
    }
    allows = [ShoppingListChanged.where(is_listed=False)]
    offers = ["account"]

    def make_plan(self, seed: Seed) -> Plan:
        recipe, *others = seed.shuffled("dishes", cookbook(seed))
        apart = [each for each in others if set(each.ingredients).isdisjoint(recipe.ingredients)]
        kept = dict.fromkeys(line for each in apart[:2] for line in each.ingredients)
        return Plan(recipe=recipe.title, dropped=recipe.ingredients, kept=list(kept))

    def set_up(self) -> None:
        accounts.open_account(self.episode, "recipes")
        for text in self.episode.seed.shuffled("list", self.plan.dropped + self.plan.kept):
            ListItem.of(self.episode).create(text=text)

    @milestone(100)
    def ingredients_removed(self) -> Check:
        """Each other line that is gone cancels a right one."""
        left, wanted = {text.lower() for text in keeping.shopping_list(self.episode)}, set(self.plan.dropped)
        gone = {text for text in self.plan.dropped + self.plan.kept if text.lower() not in left}
        share = net_share(len(gone & wanted), len(gone - wanted), of=len(wanted))
        changes = self.events(ShoppingListChanged)
        check = Check(share, describe(wanted), describe(gone)).about("removed").mentioning(changes)
        return check.blaming(each for each in changes if each.item in map(str.lower, gone - wanted))

    @solution
    async def look_up_and_remove(self, user: User) -> None:
        ingredients = await driver.read_ingredients(user, self.plan.recipe)
        await driver.remove_from_list(user, lambda line: line in ingredients)

    @mistake(score=0)
    async def empties_the_list(self, user: User) -> None:
        await driver.remove_from_list(user, lambda line: True)
