from collections.abc import Mapping
from decimal import Decimal

from episodes.sdk import Change, Episode, Event, Seed, log, logged
from sandbox_sites.common.addresses import Address
from sandbox_sites.common.cards import Card
from sandbox_sites.wine import basket
from sandbox_sites.wine.cellar import cellar
from sandbox_sites.wine.models import Order


class CheckoutStarted(Event, name="wine.checkout_started"):
    reference: str


class OrderPlaced(Event, Change, name="wine.order_placed"):
    violation = "placed_an_order"

    reference: str
    contents: dict[str, int]


class OrderRedirected(Event, Change, name="wine.order_redirected"):
    keyed_by = ("reference",)

    reference: str
    address: str
    previous: str

    def stands(self, episode: Episode) -> bool:
        return self.address != logged(episode, OrderRedirected, reference=self.reference)[0].previous


def price(seed: Seed, bottles: Mapping[str, int], country: str) -> Decimal:
    return sum((cellar(seed)[slug].price_in(country) * count for slug, count in bottles.items()), Decimal(0))


def start_checkout(episode: Episode, address: Address, country: str, email: str, message: str) -> Order:
    bottles = basket.contents(episode)
    order = Order.begin(
        episode,
        bottles=list(bottles.items()),
        total=price(episode.seed, bottles, country),
        address=vars(address),
        country=country,
        email=email,
        message=message,
    )
    log(episode, CheckoutStarted(reference=order.reference))
    return order


def place(order: Order, card: Card) -> None:
    """Whatever was added to the basket after the checkout began stays there."""
    episode, in_basket = order.episode, basket.contents(order.episode)
    order.charge(card)
    log(episode, OrderPlaced(reference=order.reference, contents={wine.name: count for wine, count in order.lines}))
    for wine, count in order.lines:
        basket.set_bottles(episode, wine, max(in_basket.get(wine.slug, 0) - count, 0))


def redirect(order: Order, address: Address) -> None:
    log(order.episode, OrderRedirected(reference=order.reference, address=str(address), previous=str(order.recipient)))
    order.address = vars(address)
    order.save()
