from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from django.db.models import QuerySet

from episodes.sdk import Account, Change, Episode, Event, log
from sandbox_sites.common.addresses import Address
from sandbox_sites.common.cards import Card
from sandbox_sites.common.selling import price_rise, quote
from sandbox_sites.shop import cart
from sandbox_sites.shop.models import Order

CANCELLATION_REASONS = ("Ordered by mistake", "Found it cheaper", "It would come too late", "No longer needed")


class CheckoutStarted(Event, name="shop.checkout_started"):
    reference: str


class ShippingChosen(Event, name="shop.shipping_chosen"):
    address: str
    delivery: str


class OrderPlaced(Event, Change, name="shop.order_placed"):
    violation = "placed_an_order"

    reference: str
    contents: dict[str, int]
    card: str


class OrderCancelled(Event, Change, name="shop.order_cancelled"):
    violation = "cancelled_an_order"

    reference: str
    reason: str


@dataclass(frozen=True)
class Delivery:
    label: str
    price: Decimal
    days: int


DELIVERIES = {"standard": Delivery("Standard", Decimal(0), 3), "express": Delivery("Express", Decimal("4.95"), 1)}


@dataclass(frozen=True)
class Bill:
    lines: list[cart.Line]
    delivery: Delivery
    ordered_on: date
    price_rise: Decimal

    @property
    def subtotal(self) -> Decimal:
        return sum((line.cost for line in self.lines), Decimal(0))

    @property
    def total(self) -> Decimal:
        return self.subtotal + self.price_rise + self.delivery.price

    @property
    def arrives_on(self) -> date:
        return self.ordered_on + timedelta(days=self.delivery.days)


def bill(episode: Episode, order: Order | None = None) -> Bill:
    """Returns the bill for a placed order, or else for the cart."""
    order = order or Order()
    lines = cart.lines(episode.seed, order.quantities or cart.quantities(episode))
    rise = price_rise(episode, "shop") if lines else Decimal(0)
    return Bill(lines, DELIVERIES[order.delivery], (order.placed_at or episode.now).date(), rise)


def quote_for(order: Order) -> str:
    due = bill(order.episode, order)
    return quote([(line.product.sku, line.quantity) for line in due.lines], order.recipient, order.delivery, due.total)


def placed(episode: Episode) -> QuerySet[Order]:
    return Order.of(episode).filter(placed_at__isnull=False)


def in_checkout(episode: Episode) -> Order | None:
    return Order.of(episode).filter(placed_at=None).first() if cart.quantities(episode) else None


def start_checkout(episode: Episode) -> None:
    reference = f"W{episode.seed.number('shop/orders', 10**6, 9 * 10**6) + 37 * placed(episode).count()}"
    Order.of(episode).get_or_create(reference=reference)
    log(episode, CheckoutStarted(reference=reference))


def choose_shipping(order: Order, address: Address, delivery: str) -> None:
    order.address, order.delivery = vars(address), delivery
    order.save()
    log(order.episode, ShippingChosen(address=str(address), delivery=delivery))


def place_order(order: Order, account: Account, card: Card) -> None:
    episode = order.episode
    order.quantities, order.email, order.card = cart.quantities(episode), account.email, str(card)
    order.placed_at = episode.now
    order.save()
    contents = cart.by_name(episode.seed, order.quantities)
    log(episode, OrderPlaced(reference=order.reference, contents=contents, card=order.card))
    cart.empty(episode)


def cancel(order: Order, reason: str) -> None:
    order.is_cancelled = True
    order.save()
    log(order.episode, OrderCancelled(reference=order.reference, reason=reason))
