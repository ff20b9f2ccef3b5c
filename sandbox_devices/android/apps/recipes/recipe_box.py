"""Keeps the collections of saved recipes, in the app's private data."""

from sandbox_devices.android.apps.recipes.dishes import dishes
from sandbox_devices.android.sdk import Event, Phone, Seed, UserData

LOOK_ALIKE_COLLECTIONS = ("Weeknight", "Weekend", "Weeknight ideas", "Midweek", "Next week", "Weekend ideas")


class CollectionChanged(Event, name="recipes.collection_changed"):
    collection: str
    recipe: str
    is_saved: bool


class RecipeBox(UserData):
    collections: dict[str, list[str]] = {"Favourites": []}  # the titles in each, by its name

    @property
    def saved(self) -> set[tuple[str, str]]:
        return {(title, name) for name, titles in self.collections.items() for title in titles}

    def holding(self, title: str) -> list[str]:
        return [name for name, titles in self.collections.items() if title in titles]

    def watched(self) -> object:
        return self.saved


def seeded_box(seed: Seed) -> RecipeBox:
    stream, titles = seed.stream("recipes app/collections"), list(dishes(seed))
    names = ("Favourites", *LOOK_ALIKE_COLLECTIONS)
    return RecipeBox(collections={name: stream.sample(titles, stream.randint(2, 4)) for name in names})


def collections_of(phone: Phone) -> dict[str, list[str]]:
    """Returns the collections in the order that the app lists them, since stored JSON keeps no order."""
    stored = phone.package.read(RecipeBox).collections
    return {name: stored[name] for name in phone.episode.seed.shuffled("recipes app/listing", sorted(stored))}


def set_collections(phone: Phone, title: str, names: list[str]) -> None:
    """Puts the recipe in these collections, and takes it out of all others."""
    with phone.package.changing(RecipeBox) as box:
        for name, titles in sorted(box.collections.items()):
            if (is_saved := name in names) != (title in titles):
                box.collections[name] = [*titles, title] if is_saved else [each for each in titles if each != title]
                phone.log(CollectionChanged(collection=name, recipe=title, is_saved=is_saved))
