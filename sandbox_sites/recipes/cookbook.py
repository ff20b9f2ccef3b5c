"""This module holds the recipes, with the cooks, ratings and order that the seed gives them."""

import tomllib
from functools import lru_cache
from pathlib import Path

from pydantic import BaseModel

from episodes.sdk import Seed, person

COURSES = ("Breakfast", "Soups", "Salads", "Dinners", "Puddings")
_RECIPES = tomllib.loads(Path(__file__).with_name("cookbook.toml").read_text("utf-8"))


class Recipe(BaseModel):
    slug: str
    title: str
    course: str
    minutes: int
    serves: int
    summary: str
    ingredients: list[str]
    method: list[str]
    colour: str
    toppings: list[str]
    cook: str
    rating: float
    ratings: int

    def matches(self, query: str) -> bool:
        text = " ".join([self.title, self.course, *self.ingredients]).casefold()
        return all(word in text for word in query.casefold().split())


@lru_cache(maxsize=64)
def cookbook(seed: Seed) -> list[Recipe]:
    stream = seed.stream("recipes/ratings")
    return [
        Recipe(
            slug=slug,
            cook=person(seed, f"recipes/cook {stream.randrange(5)}").name,
            rating=stream.randrange(39, 50) / 10,
            ratings=stream.randrange(18, 900),
            **written,
        )
        for slug, written in seed.shuffled("recipes/order", _RECIPES.items())
    ]
