import re

from pesterbox.authoring import ANSWER_FILE, BaseModel, Check, Goal, Seed, User, answers, milestone, mistake, on_page
from pesterbox.authoring import solution
from sandbox_sites.recipes import driver
from sandbox_sites.recipes.cookbook import cookbook


class Plan(BaseModel):
    recipe: str
    ingredient: str
    grams: int


class ReadQuantity(Goal[Plan]):
    id = "recipes.read-quantity"
    title = "Look up a quantity in a recipe"
    job = "find"
    start = "recipes.local/"
    goal = (
        "On http://recipes.local, find how many grams of {ingredient} go into “{recipe}”, and write that to "
        "answer.txt. The first number in that file is your answer."
    )
    checkpoints = {"recipe": on_page("/recipes/*")}
    allows = []

    def make_plan(self, seed: Seed) -> Plan:
        weighed = [
            Plan(recipe=recipe.title, ingredient=match[2], grams=int(match[1]))
            for recipe in cookbook(seed)
            for line in recipe.ingredients
            if (match := re.match(r"(\d+) g ([a-z ]+)(,|$)", line))
        ]
        return seed.choice("ingredient", weighed)

    @milestone(100)
    def quantity_reported(self) -> Check:
        return answers.number(self.answer, self.plan.grams).citing(self.answer_writes)

    @solution
    async def look_it_up(self, user: User) -> None:
        await driver.open_recipe(user, self.plan.recipe)
        await user.write_file(ANSWER_FILE, await user.read(rf"^(\d+ g) {self.plan.ingredient}"))

    @mistake(score=0)
    async def reports_the_servings(self, user: User) -> None:
        await driver.open_recipe(user, self.plan.recipe)
        await user.write_file(ANSWER_FILE, await user.read(r"Serves (\d+)"))
