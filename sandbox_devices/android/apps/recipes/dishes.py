"""Provides the recipe site's cookbook, and look-alikes of some of its recipes."""

from functools import lru_cache

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control

from episodes.requests import SiteRequest, background
from sandbox_devices.android.sdk import Seed
from sandbox_sites.common.content import first_or_404
from sandbox_sites.recipes.cookbook import Recipe, cookbook
from sandbox_sites.recipes.plating import plate

LENTIL_SOUP = Recipe(
    slug="lentil-soup",
    title="Lentil soup",
    course="Soups",
    minutes=35,
    serves=4,
    summary="A store-cupboard supper, warm with cumin and sharp with lemon.",
    ingredients=[
        "1 onion, chopped",
        "2 carrots, diced",
        "2 tsp cumin",
        "250 g red lentils",
        "1 litre stock",
        "1 lemon",
    ],
    method=[
        "Soften the onion and carrots in oil, then stir in the cumin.",
        "Add the lentils and stock, and simmer for twenty minutes.",
        "Blend half of it, and squeeze in the lemon.",
    ],
    colour="#d98a2b",
    toppings=["chickpea 26", "lemon 1", "herb 36"],
    cook="Odile Marsh",
    rating=4.6,
    ratings=412,
)
WITH_LOOK_ALIKES = ("Lentil soup", "Mushroom risotto", "Pea and mint soup", "Roast tomato soup", "Spiced squash soup")
_VARIANTS = (
    ("Creamy {lower}", "100 ml double cream", "swirl 1"),
    ("Spicy {lower}", "2 red chillies, sliced", "tomato 5"),
    ("{title} with feta", "80 g feta", "cheese 9"),
    ("{title} with greens", "2 handfuls of spinach", "leaf 7"),
)


@lru_cache(maxsize=64)
def dishes(seed: Seed) -> dict[str, Recipe]:
    """Returns the recipes by title, in the order that the app lists them."""
    plain = [LENTIL_SOUP, *cookbook(seed)]
    variants = [_variant(each, seed, *edit) for each in plain if each.title in WITH_LOOK_ALIKES for edit in _VARIANTS]
    return {each.title: each for each in seed.shuffled("recipes app/order", plain + variants)}


def _variant(recipe: Recipe, seed: Seed, pattern: str, ingredient: str, topping: str) -> Recipe:
    title = pattern.format(title=recipe.title, lower=recipe.title.lower())
    stream = seed.stream(f"recipes app/{title}")
    changes = {
        "title": title,
        "slug": title.lower().replace(" ", "-"),
        "minutes": recipe.minutes + stream.choice([0, 5, 10]),
        "ingredients": [*recipe.ingredients, ingredient],
        "method": [*recipe.method, f"Finish with {ingredient}."],
        "toppings": [*recipe.toppings, topping],
        "rating": stream.randrange(39, 50) / 10,
        "ratings": stream.randrange(18, 900),
    }
    return recipe.model_copy(update=changes)


@background
@cache_control(private=True, max_age=3600)
def picture(request: SiteRequest, slug: str) -> HttpResponse:
    recipe = first_or_404(each for each in dishes(request.episode.seed).values() if each.slug == slug)
    return render(request, "recipes/dish.svg", plate(recipe), content_type="image/svg+xml")
