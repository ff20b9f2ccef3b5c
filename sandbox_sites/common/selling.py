"""This module holds what can change about a site's prices and stock while a visitor is buying."""

from decimal import Decimal
from hashlib import sha256

from django.http import HttpRequest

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


def quote(*terms: object) -> str:
    """Returns a digest of what a payment page shows. Its form sends that back in a field named `quote`."""
    return sha256(repr(terms).encode()).hexdigest()[:16]


def is_out_of_date(request: HttpRequest, current_quote: str) -> bool:
    """Tells whether the form was sent from a page that showed other terms, as one in a second tab may."""
    return request.POST.get("quote", current_quote) != current_quote
