"""This module holds what can change about a site's prices and stock while a visitor is buying."""

from decimal import Decimal

from episodes.sdk import Episode, Event, logged


class PriceRaised(Event, name="price.raised"):
    site: str
    by: Decimal


class SoldOut(Event, name="stock.sold_out"):
    site: str
    key: str


def price_rise(episode: Episode, site: str) -> Decimal:
    """Returns what the site adds to the total of a purchase."""
    return sum((each.by for each in logged(episode, PriceRaised, site=site)), Decimal(0))


def sold_out(episode: Episode, site: str) -> set[str]:
    return {each.key for each in logged(episode, SoldOut, site=site)}
