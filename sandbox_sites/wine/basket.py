from typing import Self

from episodes.changes import Change, latest
from episodes.events import Event, log
from episodes.models import Episode
from sandbox_sites.wine.cellar import Wine
from sandbox_sites.wine.models import BasketLine


class BasketChanged(Event, Change, name="wine.basket_changed"):
    wine: str
    bottles: int

    @classmethod
    def standing(cls, episode: Episode, events: list[Self]) -> list[Self]:
        return [each for each in latest(events, "wine") if each.bottles]


def contents(episode: Episode) -> dict[str, int]:
    return {line.wine: line.bottles for line in BasketLine.of(episode).all()}


def set_bottles(episode: Episode, wine: Wine, bottles: int) -> None:
    if bottles:
        BasketLine.of(episode).update_or_create(wine=wine.slug, defaults={"bottles": bottles})
    else:
        BasketLine.of(episode).filter(wine=wine.slug).delete()
    log(episode, BasketChanged(wine=wine.name, bottles=bottles))
