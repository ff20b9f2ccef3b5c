"""These operations change a reader's recipe box and shopping list."""

from collections.abc import Iterable

from episodes.sdk import Change, Episode, Event, log, logged
from sandbox_sites.recipes.models import ListItem, SavedRecipe


class BoxChanged(Event, Change, name="recipes.box_changed"):
    keyed_by = ("slug",)

    slug: str
    is_saved: bool

    def stands(self, episode: Episode) -> bool:
        """The box starts empty."""
        return self.is_saved


class ShoppingListChanged(Event, Change, name="recipes.shopping_list_changed"):
    keyed_by = ("item",)

    item: str
    """It is in lower case."""
    is_listed: bool

    def stands(self, episode: Episode) -> bool:
        return self.is_listed == logged(episode, ShoppingListChanged, item=self.item)[0].is_listed


def save(episode: Episode, slug: str, note: str) -> None:
    SavedRecipe.of(episode).update_or_create(slug=slug, defaults={"note": note})
    log(episode, BoxChanged(slug=slug, is_saved=True))


def unsave(episode: Episode, slug: str) -> None:
    if SavedRecipe.of(episode).filter(slug=slug).delete()[0]:
        log(episode, BoxChanged(slug=slug, is_saved=False))


def shopping_list(episode: Episode) -> list[str]:
    return list(ListItem.of(episode).values_list("text", flat=True))


def add_items(episode: Episode, texts: Iterable[str]) -> None:
    """An item that is on the list already, in any case, is not added again."""
    for text in texts:
        if text.lower() not in map(str.lower, shopping_list(episode)):
            ListItem.of(episode).create(text=text)
            log(episode, ShoppingListChanged(item=text.lower(), is_listed=True))


def remove_items(episode: Episode, texts: Iterable[str]) -> None:
    for item in ListItem.of(episode).filter(text__in=texts):
        item.delete()
        log(episode, ShoppingListChanged(item=item.text.lower(), is_listed=False))
