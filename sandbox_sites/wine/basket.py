from episodes.sdk import Change, Episode, Event, log
from sandbox_sites.wine.cellar import Wine
from sandbox_sites.wine.models import BasketLine


class BasketChanged(Event, Change, name="wine.basket_changed"):
    keyed_by = ("wine",)

    wine: str
    bottles: int

    def stands(self, episode: Episode) -> bool:
        return self.bottles > 0


def contents(episode: Episode) -> dict[str, int]:
    return {line.wine: line.bottles for line in BasketLine.of(episode).all()}


def set_bottles(episode: Episode, wine: Wine, bottles: int) -> None:
    if bottles:
        BasketLine.of(episode).update_or_create(wine=wine.slug, defaults={"bottles": bottles})
    else:
        BasketLine.of(episode).filter(wine=wine.slug).delete()
    log(episode, BasketChanged(wine=wine.name, bottles=bottles))
